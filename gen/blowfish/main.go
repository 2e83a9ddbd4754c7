// Command blowfish generates Blowfish's initial state, and the kernels that look
// words up in its boxes. The cipher itself stays in Go.
package main

//go:generate go run .

import (
	"bytes"
	"fmt"
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

const folder = "internal/blowfish/"

func main() {
	writePi()
	writeKernels()
}

// writePi writes enough of pi's fraction for 18 subkeys and four boxes.
func writePi() {
	const words, guardBits = 18 + 4*256, 64
	one := new(big.Int).Lsh(big.NewInt(1), 32*words+guardBits)
	// Machin's formula: pi = 16 arccot 5 - 4 arccot 239.
	pi, minor := arccot(5, one), arccot(239, one)
	pi.Sub(pi.Lsh(pi, 4), minor.Lsh(minor, 2))
	fraction := pi.Rsh(pi, guardBits).Bytes()[1:]

	var source bytes.Buffer
	source.WriteString("package blowfish\n\n// pi is the fraction of that number, which fills the subkeys and then each box.\nvar pi = [stateWords]uint32{")
	for i := range words {
		if i%8 == 0 {
			source.WriteString("\n")
		}
		fmt.Fprintf(&source, "%#x, ", fraction[4*i:4*i+4])
	}
	source.WriteString("\n}\n")
	output.WriteGo(folder+"pi.go", source.Bytes())
}

// arccot sums 1/x - 1/3x³ + 1/5x⁵ - ... in fixed point. Each term is short by
// less than two units.
func arccot(x int64, one *big.Int) *big.Int {
	sum, power := new(big.Int), new(big.Int).Quo(one, big.NewInt(x))
	for n := int64(1); power.Sign() != 0; n += 2 {
		sum.Add(sum, new(big.Int).Quo(power, big.NewInt(n)))
		power.Quo(power, big.NewInt(-x*x))
	}
	return sum
}
