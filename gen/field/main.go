// Command field generates the package of every field in fieldspec, the kernels
// of inversion, and the list that field/internal/fieldtest runs.
package main

//go:generate go run .

import (
	"embed"
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldarm64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldx86"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

//go:embed templates
var files embed.FS

var templates = output.ParseTemplates(files)

func main() {
	var all []field
	for _, spec := range fieldspec.All {
		f, dir := field{spec}, "field/"+spec.Name+"/"
		all = append(all, f)
		templates.Write(dir+"element.go", "element", f)
		templates.Write(dir+"example_test.go", "example", f)
		for _, size := range []int{32, 64} {
			l := layout{f, size}
			templates.Write(fmt.Sprintf("%sconstants_%dbit.go", dir, size), "constants", l)
			l.limbCode().Write(dir)
		}
		// A Solinas field has assembly only inside its curve's formulas.
		if f.Montgomery() {
			amd, arm := x86.NewFile(), a64.NewFile()
			fieldx86.Kernels(amd, spec)
			fieldarm64.Kernels(arm, spec)
			amd.Write(dir + "kernels_amd64.s")
			arm.Write(dir + "kernels_arm64.s")
			templates.Write(dir+"kernels_asm.go", "kernels_asm", f)
			templates.Write(dir+"kernels_noasm.go", "kernels_noasm", f)
		}
	}
	writeInverseAMD64()
	writeInverseARM64()
	templates.Write("field/internal/fieldtest/fields_test.go", "fields_test", all)
}
