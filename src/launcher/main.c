/* Starts and times runs for benchwhy. It is a separate, tiny program because a child's peak memory
 * starts from its parent's, and because it can still clean up after benchwhy is killed. */
#include "launcher/control.h"
#include "launcher/leftovers.h"
#include "launcher/run.h"
#include "launcher/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

static bool receive_request(Order *order)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof order->streams)];
    struct iovec part = {&order->request, sizeof order->request};
    struct msghdr message = {.msg_iov = &part,
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    ssize_t size = recvmsg(STDIN_FILENO, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC);
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    if (size != sizeof order->request || !rights)
        return false;
    memcpy(order->streams, CMSG_DATA(rights), sizeof order->streams);
    return true;
}

static char *next_string(char **text)
{
    char *string = *text;
    *text += strlen(string) + 1;
    return string;
}

static void unpack(char *text, char **pointers, Order *order)
{
    order->path = next_string(&text);
    order->folder = next_string(&text);
    order->arguments = pointers;
    order->variables = pointers + order->request.argument_count + 1;
    for (uint32_t i = 0; i < order->request.argument_count; i++)
        order->arguments[i] = next_string(&text);
    for (uint32_t i = 0; i < order->request.variable_count; i++)
        order->variables[i] = next_string(&text);
}

static bool serve_one(bool is_hook)
{
    Order order = {.is_hook = is_hook};
    if (!receive_request(&order))
        return false;
    size_t size = order.request.text_size;
    char *text = malloc(size);
    char **pointers =
        calloc(order.request.argument_count + order.request.variable_count + 2, sizeof(char *));
    bool complete =
        text && pointers && recv(STDIN_FILENO, text, size, MSG_WAITALL) == (ssize_t)size;
    LaunchResult result = {0};
    if (complete) {
        unpack(text, pointers, &order);
        run_once(&order, &result);
    }
    free(text);
    free(pointers);
    for (int stream = 0; stream < LAUNCH_STREAMS; stream++)
        close(order.streams[stream]);
    return complete && send(STDIN_FILENO, &result, sizeof result, MSG_NOSIGNAL) == sizeof result;
}

int main(int argc, char **argv)
{
    bool for_hooks = argc > 1 && strcmp(argv[1], LAUNCH_FOR_HOOKS) == 0;
    control_catch_signals();
    terminal_set_up(for_hooks);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    while (serve_one(for_hooks)) {
    }
    leftovers_kill_all();
    return 0;
}
