//go:build !(386 || arm || arm64 || mips || mipsle)

package gf128

// Both multiplications are right on any machine; the choice is for speed.

type factor = factor64

func dot(a []uint64, b []factor) wide { return dot64(a, b) }
