package a64

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// extensions maps the start of a mnemonic to the feature that guards it.
var extensions = map[string]cpu.Features{
	"AES": cpu.ARMAES, "VPMULL": cpu.PMULL,
	"SHA1": cpu.ARMSHA1, "SHA256": cpu.ARMSHA2, "SHA512": cpu.ARMSHA512,
	"VEOR3": cpu.ARMSHA3, "VRAX1": cpu.ARMSHA3, "VXAR": cpu.ARMSHA3, "VBCAX": cpu.ARMSHA3,
}

// featuresOf returns what a processor needs to run an instruction.
func featuresOf(mnemonic string, operands []Operand) cpu.Features {
	if strings.HasPrefix(mnemonic, "VPMULL") && len(operands) > 0 {
		if factor, ok := operands[0].(Vector); ok && factor.size == 0 {
			return cpu.NEON // only the product of 64 bits is an extension
		}
	}
	for prefix, features := range extensions {
		if strings.HasPrefix(mnemonic, prefix) {
			return features
		}
	}
	return cpu.NEON
}
