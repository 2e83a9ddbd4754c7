package main

import (
	"regexp"
	"slices"
	"testing"
)

func TestBrokenContractsAreRefused(t *testing.T) {
	t.Parallel()
	const keccak = "internal/hashes/keccak/"
	root := editedCopy(t, withImports(t, "./aesct", "./poly1305", "./chacha20", "./hash/sha3", "./field/p256"),
		rewrite{"backends.go", "(?s).*", ""},
		rewrite{"aesct/guards_asm.go", "rounds != 12", "rounds != 11"},
		rewrite{"aesct/guards_asm.go", `n != 24`, "uint8(n) != 24"},
		rewrite{"internal/poly/blocks_asm.go", `BlockSize-1`, "7"},
		rewrite{"chacha20/chacha20.go", `dst\[:len\(src\)\], src, &key`, "dst, src, &key"},
		rewrite{"chacha20/internal/chacha/xor_asm.go", `len\(dst\) < len\(src\)`, "len(dst)+1 < len(src)"},
		rewrite{keccak + "keccak.go", "case Rate128,", "case 200, Rate128,"},
		rewrite{keccak + "batch_asm.go", `\(streams-1\)\*stride\+blocks\*rate`, "blocks*rate"},
		rewrite{keccak + "call.go", "", "package keccak\nfunc init() { new(Batch).Squeeze(make([]byte, 4096), 512, 1) }\n"},
		rewrite{"field/internal/inverse/kernels_asm.go", `live > n`, "live > maxLimbs"},
		rewrite{"field/internal/inverse/kernels_asm.go", `\z`, "var later = settleKernel\n"},
		rewrite{"field/p256/wide.go", "", "package p256\nimport \"unsafe\"\nfunc Wide(p *[3]uint64) *[4]uint64 { return (*[4]uint64)(unsafe.Pointer(p)) }\n"},
	)
	// sivCrypt and powers are left as they were, and must pass.
	some := regexp.MustCompile(`\.(invert|expand|sivCrypt|powers|blocks|xor|absorb|squeeze2|advance|settle)|:pointers`)
	goals := slices.DeleteFunc(newPort(root, "arm64", readPackages(t, root)).callerGoals(), func(g goal) bool { return !some.MatchString(g.name) })
	expectFailures(t, goals,
		`aesct.invertKernel/arm64:callers: aesct/aes_asm.go:\d+: rounds may have`,
		`aesct.expandKernel.*len\(key\) may have`,
		`poly.blocksNEON.*len\(m\) may have .* on the way from`,
		`chacha.xorNEON.*dst may be shorter than len\(src\)`,
		`keccak.absorb\w+/.*none of the contract's cases`,
		`keccak.squeeze2SHA3.*out may be shorter`,
		`inverse.advanceKernel.*none of the contract's cases`,
		`inverse.settleKernel.*used as a value`,
		`field/p256/arm64:pointers: field/p256/wide.go:3: \*\[4\]uint64 may not fit`,
	)
}
