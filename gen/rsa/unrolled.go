package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/limbgo"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

const unrolledLimbs = 16

// writeUnrolled unrolls Montgomery multiplication and squaring in Go
// for 16 limbs, the halves of a 2,048-bit key. Columns are
// short at that size, so the loops in columns.go cost as much as the products.
func writeUnrolled() {
	const params = "_ ct.NoDump, inverse uint, t *scratch"
	var f limbgo.Source
	f.Line("package bignum\n\nimport (\n%q\n\n%q\n)", "math/bits", output.Module+"/internal/ct")
	f.Line("\nconst unrolledLimbs = %d", unrolledLimbs)
	f.DefineColumns("mulUnrolled", params, unrolledLimbs, false)
	f.DefineColumns("squareUnrolled", params, unrolledLimbs, true)
	output.WriteGo("rsa/internal/bignum/unrolled.go", f.Bytes())
}
