package main

import (
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
)

func init() { register(fieldVectors) }

func fieldVectors() {
	writeSet("prime-field", func(s *set) {
		for _, f := range fieldspec.All {
			p := f.Modulus
			random := func() *big.Int {
				x := new(big.Int).SetBytes(s.bytes(f.Bytes + 8))
				return x.Mod(x, p)
			}
			// Kernels see the limbs, which in Montgomery form are x·R.
			largest := big.NewInt(-1)
			if f.Kind == fieldspec.Montgomery {
				largest.Neg(new(big.Int).ModInverse(f.R(64), p))
			}
			largest.Mod(largest, p)
			addFieldRecord(s, f, "zero", new(big.Int), random())
			addFieldRecord(s, f, "limbs of p - 1", largest, largest)
			addFieldRecord(s, f, "random", random(), random())
		}
	})
}

func addFieldRecord(s *set, f fieldspec.Field, src string, x, y *big.Int) {
	p := f.Modulus
	member := func(name string, value *big.Int) field {
		b := new(big.Int).Mod(value, p).FillBytes(make([]byte, f.Bytes))
		if !f.BigEndian {
			slices.Reverse(b)
		}
		return hexField(name, b)
	}
	var last field
	switch bits := uint(8 * f.Bytes); {
	case f.Scalar && f.BigEndian:
		last = member("reduced", new(big.Int).Add(new(big.Int).Lsh(x, bits), y))
	case f.Scalar:
		last = member("reduced", new(big.Int).Add(new(big.Int).Lsh(y, bits), x))
	case x.Bit(0) == 0:
		last = member("root", x)
	default:
		last = member("root", new(big.Int).Neg(x))
	}
	s.add(f.Name+", "+src, plainField("field", f.Name), member("x", x), member("y", y),
		member("sum", new(big.Int).Add(x, y)),
		member("difference", new(big.Int).Sub(x, y)),
		member("product", new(big.Int).Mul(x, y)),
		member("square", new(big.Int).Mul(x, x)),
		member("inverse", new(big.Int).Exp(x, new(big.Int).Sub(p, big.NewInt(2)), p)),
		last)
}
