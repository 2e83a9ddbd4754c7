// Command lattice generates the kernels of ML-KEM's and ML-DSA's rings, their
// dispatch, and the references' tables.
//
// Each kernel is described once, over the vector operations of machine.go, for
// 16-bit and 32-bit coefficients and for NEON, AVX2 and AVX-512. It computes what
// the function of its name in the ring's package does, whose comment is its contract.
package main

//go:generate go run .

import (
	"embed"
	"path"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// A kernel has its Go parameters and result, and its description.
type kernel struct {
	Name, Params, Result string
	Public               string // the parameters that may leak
	describe             func(*machine)
}

const (
	unary  = "out *coefficients, in *coefficients"
	binary = "out *coefficients, a *coefficients, b *coefficients"
	split  = "high *coefficients, low *coefficients, in *coefficients"
)

var shared = []kernel{
	{"ntt", unary, "", "", (*machine).ntt},
	{"inverse", unary, "", "", (*machine).inverse},
	{"dot", "out *coefficients, a []NTT, b []NTT", "", "", (*machine).dot},
	{"add", binary, "", "", (*machine).addition},
	{"subtract", binary, "", "", (*machine).subtraction},
	{"pack", "out *packed, in *coefficients, d int", "", "d", (*machine).pack},
	{"unpack", "out *coefficients, in *packed, d int", "", "d", (*machine).unpack},
	{"uniform", "out *survivors, in *candidates", "n int", "in", (*machine).uniform},
}

var rings = []*ring{
	{
		folder: "internal/lattice/kemring", primitive: backend.MLKEM,
		q: 3329, zeta: 17, bits: 16, maxTerms: 4, maxWordBits: 24,
		candidates: 336, candidateBits: 12,
		kernels: []kernel{
			{"reduce", unary, "", "", (*machine).reduction},
			{"compress", unary + ", d int", "", "d", (*machine).compress},
			{"decompress", unary + ", d int", "", "d", (*machine).decompress},
			{"binomial", unary + ", eta int", "", "eta", (*machine).binomial},
		},
	},
	{
		folder: "internal/lattice/dsaring", primitive: backend.MLDSA,
		q: 8380417, zeta: 1753, bits: 32, maxTerms: 8, maxWordBits: 20,
		candidates: 288, candidateBits: 24,
		kernels: []kernel{
			{"mirror", unary + ", b uint32", "", "", (*machine).mirror},
			{"norm", "in *coefficients", "norm uint32", "", (*machine).norm},
			{"power2Round", split, "", "", (*machine).power2Round},
			{"decompose", split + ", rounding int", "", "rounding", (*machine).decompose},
			{"keep", "out *survivors, in *nibbles, keep *verdicts", "n int", "keep", (*machine).keepNibbles},
		},
	},
}

//go:embed templates
var files embed.FS

func main() {
	templates := output.ParseTemplates(files)
	for _, r := range rings {
		kernels := append(shared[:len(shared):len(shared)], r.kernels...)
		amd64, arm64 := x86.NewFile(), a64.NewFile()
		for _, k := range kernels {
			r.emit(k, "AVX2", &avx{Vector: amd64.Vector(32), needs: r.primitive.Needs(backend.AVX2)})
			r.emit(k, "AVX512", &avx{Vector: amd64.Vector(64), needs: r.primitive.Needs(backend.AVX512)})
			r.emit(k, "NEON", &neon{File: arm64, needs: r.primitive.Needs(backend.NEON)})
		}
		amd64.Write(r.folder + "/kernels_amd64.s")
		arm64.Write(r.folder + "/kernels_arm64.s")

		name := path.Base(r.folder)
		for suffix, tiers := range map[string][]string{"amd64": {"AVX512", "AVX2"}, "arm64": {"NEON"}, "noasm": nil} {
			templates.Write(r.folder+"/kernels_"+suffix+".go", "kernels", struct {
				Package string
				Tiers   []string
				Kernels []kernel
			}{name, tiers, kernels})
		}
		templates.Write(r.folder+"/tables.go", name, r)
	}
}

// Arguments lists the parameters' names.
func (k kernel) Arguments() string {
	var names []string
	for param := range strings.SplitSeq(k.Params, ", ") {
		names = append(names, strings.Fields(param)[0])
	}
	return strings.Join(names, ", ")
}

// signature has only predeclared types, as the emitters want.
func (k kernel) signature() string {
	const opaque = "byte"
	return strings.NewReplacer("coefficients", opaque, "NTT", opaque, "packed", opaque, "survivors", opaque,
		"candidates", opaque, "nibbles", opaque, "verdicts", opaque).Replace("func(" + k.Params + ") (" + k.Result + ")")
}

func (r *ring) emit(k kernel, tier string, target isa) {
	m := &machine{ring: r, isa: target, name: k.Name + tier}
	target.begin(m, k.signature())
	m.pool = m.newTable("constants", 1)
	k.describe(m)
	target.end(m.run(target.registers(), target.copy))
}
