// Command mlkem generates the key types of lattice/mlkem, which differ only in the
// parameter set that they hand to internal/lattice/kem.
package main

//go:generate go run .

import (
	"embed"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

//go:embed templates
var files embed.FS

func main() {
	templates := output.ParseTemplates(files)
	for _, set := range []string{"512", "768", "1024"} {
		templates.Write("lattice/mlkem/mlkem"+set+".go", "keys", set)
	}
}
