package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// writeKeccak generates the kernels of Keccak-f[1600], in Go and in assembly.
func writeKeccak() {
	output.WriteGo("internal/hashes/keccak/unrolled.go", unrolledKeccak())

	f := x86.NewFile()
	scalarKernel(f, "absorbScalar", backend.SHA3.Needs(backend.Scalar))
	scalarKernel(f, "absorbBMI", backend.SHA3.Needs(backend.BMI))
	vectorKernel(f, "absorbAVX512", backend.SHA3.Needs(backend.AVX512))
	f.Write("internal/hashes/keccak/absorb_amd64.s")

	f = x86.NewFile()
	batchKernel(f, "squeeze4AVX2", backend.SHAKEBatch.Needs(backend.AVX2), 4)
	batchKernel(f, "squeeze4AVX512", backend.SHAKEBatch.Needs(backend.AVX512), 4)
	batchKernel(f, "squeeze8AVX512", backend.SHAKEBatch.Needs(backend.AVX512), 8)
	f.Write("internal/hashes/keccak/batch_amd64.s")

	arm := a64.NewFile()
	armScalarKernel(arm, "absorbScalar", backend.SHA3.Needs(backend.ARMScalar))
	armVectorKernel(arm, "absorbSHA3", backend.SHA3.Needs(backend.ARMSHA3))
	arm.Write("internal/hashes/keccak/absorb_arm64.s")

	arm = a64.NewFile()
	armBatchKernel(arm, "squeeze3NEON", backend.SHAKEBatch.Needs(backend.NEON), noSHA3)
	armBatchKernel(arm, "squeeze3SHA3", backend.SHAKEBatch.Needs(backend.ARMNarrowSHA3), rotatingSHA3)
	armBatchKernel(arm, "squeeze2SHA3", backend.SHAKEBatch.Needs(backend.ARMSHA3), allSHA3)
	arm.Write("internal/hashes/keccak/batch_arm64.s")
}
