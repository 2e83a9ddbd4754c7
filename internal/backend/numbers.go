package backend

import "github.com/ctcrypto/ctcrypto/internal/cpu"

// The kernels on 64-bit words. ADX multiplies with MULX and adds along two carry
// chains at once. Every arm64 processor has MUL and UMULH.
var (
	adx   = Entry{ADX, cpu.ADX | cpu.BMI2, 0, "ADX"}
	umulh = Entry{ARMScalar, cpu.ARM64, 0, "UMULH"}
)

// Field is the arithmetic of the Montgomery fields, and inversion in all. An
// Element of P-521 or 2^255-19 otherwise runs the reference on every tier.
var Field = define("Prime fields", []Entry{adx, umulh})
