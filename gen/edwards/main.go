// Command edwards generates the formulas, loops, kernels and tables of
// curves/internal/curve25519.
package main

//go:generate go run .

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldarm64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldx86"
	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/fuse"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

const dir = "curves/internal/curve25519/"

func main() {
	writeTables()
	writeLanes()
	writeAVX2()
	writeLimbs(32)
	writeLimbs(64)

	var twins []byte
	declarations := []byte("//go:build (amd64 || arm64) && !purego\n\npackage curve25519\n\n" + contract)
	var all []*formula.Formula
	for _, fm := range formulas {
		if fm.doc != "" {
			twins = fmt.Appendf(twins, "\n// %sElements %s\n%s", fm.Name, fm.doc, twin(fm.Formula))
		}
		declarations = fmt.Appendf(declarations, "\n//go:noescape\nfunc %sKernel%s\n", fm.Name, fuse.Signature(field, fm.Formula))
		all = append(all, fm.Formula)
	}
	writeLoops(string(twins))
	writeDispatch()
	output.WriteGo(dir+"formulas_asm.go", declarations)

	f := x86.NewFile()
	fieldx86.Fuse(f, field, all...)
	f.Write(dir + "formulas_amd64.s")

	arm := a64.NewFile()
	fieldarm64.Fuse(arm, field, all...)
	arm.Write(dir + "formulas_arm64.s")
}

const contract = `// Each kernel computes its twin in elements.go, and needs backend.Words. The last
// two set a = a² and a = a·b, where a and b are distinct.
// An element is four words, of which the last is at most 2^63, in and out.
`
