//go:build !(386 || arm || arm64 || mips || mipsle)

package ghash

// Both multiplications are right on any machine; the choice is for speed.

type factors = factors64
