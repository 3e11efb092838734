use criterion::{black_box, criterion_group, criterion_main, Criterion};

fn sum(c: &mut Criterion) {
    c.bench_function("sum", |b| b.iter(|| (0..1000u64).map(black_box).sum::<u64>()));
}

criterion_group!(benches, sum);
criterion_main!(benches);
