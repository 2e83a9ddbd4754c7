package scan

import (
	"fmt"
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func asWords[W word](b []byte) []W {
	return unsafe.Slice((*W)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(W(0))))
}

// testSelect tries every digit, with both buffers against guard pages. Words
// left over after the last whole entry must be ignored.
func testSelect[W word](t *testing.T, selectEntry func(out, table []W, digit uint64)) {
	r, size := testutil.NewRand(t), int(unsafe.Sizeof(W(0)))
	outs, tables := testutil.NewGuarded(t, 1<<10), testutil.NewGuarded(t, 1<<16)
	for n := 4; n <= 100; n++ { // past the widest pass of every kernel
		for _, length := range []int{n, 2*n - 1, 3 * n, 16 * n, min(64, 2560/n) * n} {
			for _, place := range testutil.Placements {
				table := asWords[W](place(tables, r.Bytes(length*size)))
				out := asWords[W](place(outs, r.Bytes(n*size)))
				withZeros := append(make([]W, n), table...)
				for digit := range length/n + 1 {
					selectEntry(out, table, uint64(digit))
					if want := withZeros[digit*n:][:n]; !slices.Equal(out, want) {
						t.Fatalf("digit %d in %d words, %d an entry: got %x, want %x", digit, length, n, out, want)
					}
				}
			}
		}
	}
	testutil.MustPanic(t, "four words", func() { selectEntry(make([]W, 3), make([]W, 6), 0) })
	testutil.MustPanic(t, "four words", func() { selectEntry(make([]W, 8), make([]W, 7), 0) })
}

func TestSelect(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		testSelect(t, New().Select)
		testutil.NoAllocs(t, "Select", func() { New().Select(make([]uint64, 8), make([]uint64, 64), 1) })
	}, backend.TableScan)
}

func TestSelect32(t *testing.T) { testSelect(t, New().Select32) }

func BenchmarkSelect(b *testing.B) {
	for kernel := range testutil.Kernels(backend.TableScan) {
		for _, n := range []int{8, 12, 18, 27} {
			b.Run(fmt.Sprintf("%s/32x%d", kernel, n), func(b *testing.B) {
				out, table := make([]uint64, n), make([]uint64, 32*n)
				for b.Loop() {
					New().Select(out, table, 5)
				}
			})
		}
	}
}
