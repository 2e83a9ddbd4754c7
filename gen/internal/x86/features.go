package x86

import (
	"fmt"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// extensions maps avo's name for an extension to the feature that guards it.
var extensions = map[string]cpu.Features{
	"CMOV": cpu.SSE2, "CPUID": cpu.SSE2, "MMX+": cpu.SSE2, "SSE": cpu.SSE2, "SSE2": cpu.SSE2,
	"SSE3": cpu.SSSE3, "SSSE3": cpu.SSSE3, "SSE4.1": cpu.SSE41,
	"AVX": cpu.AVX, "AVX2": cpu.AVX2,
	"AVX512F": cpu.AVX512, "AVX512VL": cpu.AVX512, "AVX512BW": cpu.AVX512, "AVX512DQ": cpu.AVX512,
	"AVX512IFMA": cpu.IFMA,
	"AES":        cpu.AES, "PCLMULQDQ": cpu.PCLMULQDQ, "VAES": cpu.VAES, "VPCLMULQDQ": cpu.VPCLMULQDQ,
	"BMI": cpu.BMI1, "BMI2": cpu.BMI2, "ADX": cpu.ADX, "SHA": cpu.SHA, "POPCNT": cpu.POPCNT,
}

// checkFeatures fails if fn could fault on a processor with only the declared
// features. avo would hand registers 16 to 31 to an AVX2 instruction, which
// the assembler then silently encodes for AVX-512.
func checkFeatures(fn *ir.Function, declared cpu.Features) error {
	for _, inst := range fn.Instructions() {
		for _, name := range inst.ISA {
			if needs, known := extensions[name]; !known || !declared.Contains(needs) {
				return fmt.Errorf("%s: %s needs %s, but the kernel is chosen by: %v", fn.Name, inst.Opcode, name, declared)
			}
		}
		for _, r := range inst.Registers() {
			p := reg.ToPhysical(r)
			if p != nil && p.Kind() == reg.KindVector && p.PhysicalIndex() >= 16 && !declared.Contains(cpu.AVX512) {
				return fmt.Errorf("%s: %s uses %s, which needs AVX-512", fn.Name, inst.Opcode, p.Asm())
			}
		}
	}
	return nil
}
