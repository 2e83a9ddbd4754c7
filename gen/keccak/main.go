// Command keccak generates the portable permutation and the kernels of
// hash/internal/keccak.
package main

//go:generate go run .

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func main() {
	output.WriteGo("hash/internal/keccak/permute.go", portable())

	f := x86.NewFile()
	scalarKernel(f, "absorbScalar", backend.SHA3.Needs(backend.Scalar))
	scalarKernel(f, "absorbBMI", backend.SHA3.Needs(backend.BMI))
	vectorKernel(f, "absorbAVX512", backend.SHA3.Needs(backend.AVX512))
	f.Write("hash/internal/keccak/absorb_amd64.s")

	arm := a64.NewFile()
	armScalarKernel(arm, "absorbScalar", backend.SHA3.Needs(backend.ARMScalar))
	armVectorKernel(arm, "absorbSHA3", backend.SHA3.Needs(backend.ARMSHA3))
	arm.Write("hash/internal/keccak/absorb_arm64.s")
}
