/* What is still worth finding out. */
#pragma once

#include "model/report.h"

/* Sets each request's worth. Where other causes already explain a question, its remaining suspects
 * lose their requests, and are not listed as unchecked. */
void weigh_requests(Report *report, GPtrArray *requests);
