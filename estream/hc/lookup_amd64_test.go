//go:build !purego

package hc

import (
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// guardedWords runs f on n random words beside each guard page in turn.
func guardedWords(t *testing.T, random *testutil.Rand, n int, f func([]uint32)) {
	region := testutil.NewGuarded(t, 4*n)
	for _, place := range testutil.Placements {
		f(unsafe.Slice((*uint32)(unsafe.Pointer(&place(region, random.Bytes(4*n))[0])), n))
	}
}

func eachAssembly(t *testing.T, test func(*testing.T, backend.Kernel)) {
	testutil.EachKernel(t, func(t *testing.T) {
		if kernel := backend.HC.Select(); kernel != backend.Reference {
			test(t, kernel)
		}
	}, backend.HC)
}

func TestPickFindsEveryEntry(t *testing.T) {
	eachAssembly(t, func(t *testing.T, kernel backend.Kernel) {
		guardedWords(t, testutil.NewRand(t), size256, func(table []uint32) {
			for i := range uint32(size256) {
				j, k := size256-1-i, (5*i+2)%size256
				if a, b, c := pick(ct.NoDump{}, kernel, (*table256)(table), i, j, k); a != table[i] || b != table[j] || c != table[k] {
					t.Fatalf("wrong entries for %d, %d and %d", i, j, k)
				}
			}
		})
	})
}

func TestHFindsEveryEntry(t *testing.T) {
	eachAssembly(t, func(t *testing.T, kernel backend.Kernel) {
		random := testutil.NewRand(t)
		for size, bytes := range map[int][]int{size128: {0, 2}, size256: {0, 1, 2, 3}} {
			guardedWords(t, random, size, func(table []uint32) {
				guardedWords(t, random, batchWords, func(words []uint32) {
					// The turns give each byte every value, in several
					// lanes; the lengths are those of set-up and of a batch.
					for turn := range 16 {
						for _, n := range []int{8, lag, batchWords} {
							var want batch
							for i := range words {
								words[i] = uint32(byte(i+turn*129))*0x01010101 ^ 0x35c69a00
								for box, b := range bytes {
									want[i] += table[boxWords*box+int(byte(words[i]>>(8*b)))]
								}
							}
							h(kernel, (*batch)(words), n, table)
							for i := range n {
								if words[i] != want[i] {
									t.Fatalf("table of %d, turn %d: word %d of %d is wrong", size, turn, i, n)
								}
							}
						}
					}
				})
			})
		}
	})
}
