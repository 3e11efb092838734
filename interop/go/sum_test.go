package sum

import (
	"fmt"
	"os"
	"testing"
)

var sink uint64

// With SLOW set, every second case does half as much work again.
func BenchmarkSum(b *testing.B) {
	for n := 1; n <= 8; n++ {
		rounds := 100 * n
		if os.Getenv("SLOW") != "" && n%2 == 0 {
			rounds += rounds / 2
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			x := uint64(1)
			for i := 0; i < b.N*rounds; i++ {
				x = x*6364136223846793005 + x>>33
			}
			sink = x
		})
	}
}
