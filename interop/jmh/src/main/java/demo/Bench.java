package demo;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Bench {
    long seed = 1;

    @Benchmark
    public long cliff() {
        return InlineCliff.op(InlineCliff.size);
    }

    @Benchmark
    public long sound() {
        long x = seed;
        for (int i = 0; i < 100; i++) x = x * 6364136223846793005L + (x >>> 33);
        return x;
    }
}
