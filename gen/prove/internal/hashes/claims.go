package hashes

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// Claims has those of the hash functions.
var Claims = []machine.Claim{
	claim(`md\.sha1\w+`, compression(spec.SHA1, 4)),
	claim(`md\.sha256\w+`, compression(spec.SHA256, 4)),
	claim(`md\.sha512\w+`, compression(spec.SHA512, 8)),
	claim(`md\.iterate256Asm`, iteration),
	claim(`keccak\.absorb\w+`, absorption),
	claim(`keccak\.squeeze\w+`, squeezing),
}

func claim(functions string, hooks func(*machine.Machine)) machine.Claim {
	return machine.Claim{
		Functions: "internal/hashes/" + functions,
		Family:    "hashes",
		Prove:     func(k *machine.Kernel) error { return k.Prove(hooks) },
	}
}
