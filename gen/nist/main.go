// Command nist generates all that is written once for P-224, P-256, P-384 and
// P-521, and the table scans of internal/scan. Generic Go would move every
// element to the heap, so the Go comes from templates:
//
//	ecdsa.tmpl     the equations of signing and verifying
//	public.tmpl    the points of curves/nist, and their encodings
//	point.tmpl     the group law, by complete formulas
//	multiply.tmpl  the reference multiplications: double and add
//	dispatch.tmpl  the choice of a kernel
//	windowed.tmpl  the loops on secret scalars, of the windowed and the fused kernel
//	vartime.tmpl   their loop on public scalars
//	jacobian.tmpl  the windowed kernel's point, with formulas.go's formulas in Go
//	fused_asm.tmpl the fused kernel's point, with the same formulas in assembly
//	lanes.tmpl     the IFMA kernel, on the formulas of lanes.go
//	precomputed*   the table of a public key, and each kernel's sum of its entries
package main

//go:generate go run .

import (
	"embed"
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldarm64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldx86"
	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

//go:embed templates
var files embed.FS

var write = output.ParseTemplates(files).Write

func main() {
	for _, c := range curves {
		write("curves/ecdsa/"+c.Name+".go", "ecdsa", c)
		write("curves/nist/"+c.Name+".go", "public", c)
		for _, name := range []string{"point", "multiply", "precomputed", "group_test", "fused_asm_test", "precomputed_test"} {
			write(c.dir()+name+".go", name, c)
		}
		for _, build := range []string{"amd64", "arm64", "noasm"} {
			write(c.dir()+"multiply_"+build+".go", "dispatch", map[string]string{"Name": c.Name, "Build": build})
		}
		write(c.dir()+"precomputed_amd64.go", "precomputed_lanes", c)
		write(c.dir()+"windowed.go", "jacobian", loops{c, false})
		write(c.dir()+"fused_asm.go", "fused_asm", loops{c, true})
		for _, l := range []layout{{c, 32}, {c, 64}} {
			l.writeLimbs()
			for _, name := range []string{"words", "tables"} {
				write(fmt.Sprintf("%s%s_%dbit.go", c.dir(), name, l.Word), name, l)
			}
		}
		writeFused(c)
		writeLanes(c)
	}
	writeScans()
}

// loops is one of the two instances of windowed.tmpl and vartime.tmpl. Each has
// its own types, so that every call is direct.
type loops struct {
	curve
	Fused bool
}

// Own returns the instance's name for a type.
func (l loops) Own(name string) string {
	if l.Fused {
		return "fused" + strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// Kernel ends the names of the instance's multiplications.
func (l loops) Kernel() string {
	if l.Fused {
		return "Fused"
	}
	return "Windowed"
}

func writeFused(c curve) {
	var formulas []*formula.Formula
	for _, r := range routines {
		formulas = append(formulas, r.Formula)
	}
	f := x86.NewFile()
	fieldx86.Fuse(f, c.Field, formulas...)
	f.Write(c.dir() + "fused_amd64.s")

	arm := a64.NewFile()
	fieldarm64.Fuse(arm, c.Field, formulas...)
	arm.Write(c.dir() + "fused_arm64.s")
}
