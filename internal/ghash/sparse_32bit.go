//go:build 386 || arm || arm64 || mips || mipsle

package ghash

// These machines have no 64-bit multiplication, except arm64. There the Cortex-A53
// and A55 finish one early if both operands fit in 32 bits, as dot64's sparse words
// now and then do, and dot32's always.

type factors [stride]factor32

// dot multiplies a by the last len(a) factors.
func (f *factors) dot(a []uint64) wide { return dot32(a, f[stride-len(a):]) }
