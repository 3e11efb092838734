/** Makes garbage in a hot loop, and prints one line. */
public class Collects {
    static volatile Object sink;

    public static void main(String[] words) {
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 3000000; i++)
                sink = new int[8];
            System.gc();
        }
        System.out.println("done");
    }
}
