package ctcrypto

import "github.com/ctcrypto/ctcrypto/internal/backend"

// A Backend names the code path that one primitive uses in this process.
type Backend struct {
	// Name is the primitive's, such as "AES-GCM".
	Name string
	// Tier is "portable" for plain Go, or the family of instructions that
	// the assembly uses: "sse", "avx2", "avx512", "arm64", or on 32-bit ARM
	// "neon". More may be added.
	Tier string
	// Detail describes the code path for people. It may be empty, and its
	// wording may change.
	Detail string
}

// String returns "NAME: TIER", then any detail in brackets.
func (b Backend) String() string {
	if b.Detail == "" {
		return b.Name + ": " + b.Tier
	}
	return b.Name + ": " + b.Tier + " (" + b.Detail + ")"
}

// Backends returns the code path of every primitive, as chosen by the build
// tags, the processor and the cpu settings in GODEBUG.
func Backends() []Backend {
	var list []Backend
	for _, p := range backend.All() {
		k := p.Selected()
		list = append(list, Backend{Name: p.Name, Tier: k.Tier(), Detail: k.Detail})
	}
	return list
}
