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
	claim(`blake2\.blake2[sb]\w+`, blake2),
	claim(`keccak\.absorb\w+`, absorption),
	{
		Functions: `internal/hashes/keccak\.squeeze\w+`,
		Family:    "hashes",
		Prove:     func(k *machine.Kernel) error { return k.Prove(squeezing) },
		Limit:     "outputs that do not overlap: stride is at least blocks·rate",
	},
}

func claim(functions string, hooks func(*machine.Machine)) machine.Claim {
	return machine.Claim{
		Functions: "internal/hashes/" + functions,
		Family:    "hashes",
		Prove:     func(k *machine.Kernel) error { return k.Prove(hooks) },
	}
}
