//go:build !(386 || arm || arm64 || mips || mipsle)

package ghash

// Both multiplications are right on any machine; the choice is for speed.

type factors [stride]factor64

// dot multiplies a by the last len(a) factors.
func (f *factors) dot(a []uint64) wide { return dot64(a, f[stride-len(a):]) }
