// Package ghash proves the kernels of GHASH and POLYVAL, and those of GCM and AES-GCM-SIV that use them.
//
// Both hashes are linear in the data. So the difference between a kernel's hash and the
// specification's is rewritten as a sum of words of data, whose coefficients are polynomials in
// the key and in the words of the table, and every coefficient must be zero.
//
// The kernels that multiply bytes or shuffle by nibbles are followed bit by bit. There the difference
// is a sum of products of a bit of data and a bit of a power of the key.
package ghash

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// Claims are this family's. A kernel that hashes n blocks takes it that the table has the
// entries that its tier's powers kernel makes for n blocks, or all that its table kernel makes.
var Claims = []machine.Claim{
	claim(`internal/ghash\.table(SSSE3|NEON)`, fillTable),
	claim(`internal/ghash\.ghash(SSSE3|NEON)`, absorbNarrow(spec.GHASH)),
	claim(`internal/ghash\.polyval(SSSE3|NEON)`, absorbNarrow(spec.POLYVAL)),
	claim(`internal/ghash\.powers\w+`, powers),
	claim(`internal/ghash\.ghash\w+`, absorb(spec.GHASH)),
	claim(`internal/ghash\.polyval\w+`, absorb(spec.POLYVAL)),
	claim(`aesct\.seal\w+`, gcm(hashOutput)),
	claim(`aesct\.open\w+`, gcm(hashInput)),
	claim(`aesct\.sivTag\w+`, siv(hashOnly)),
	claim(`aesct\.sivOpen\w+`, siv(hashOutput)),
}

func claim(functions string, hooks func(*machine.Machine)) machine.Claim {
	return machine.Claim{Functions: functions, Family: "ghash", Prove: func(k *machine.Kernel) error { return k.Prove(hooks) }}
}
