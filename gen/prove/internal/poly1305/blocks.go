package poly1305

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims are those about Poly1305's kernels.
var Claims = []machine.Claim{
	{Functions: `internal/poly\.blocks\w+`, Family: "Poly1305", Prove: proveBlocks},
	{Functions: `chacha20/chacha20poly1305\.stitched\w+`, Family: "Poly1305", Prove: proveStitched},
}

// proveBlocks proves of blocks(s, m), given a clamped s.R and s.H[2] ≤ 7, that it leaves s.H
// congruent to the accumulator after the blocks of m, with s.H[2] ≤ 4, and changes nothing else.
func proveBlocks(k *machine.Kernel) error {
	steps, labels := newSteps(), labels(k)
	registers := map[string][3]string{"amd64": {"R8", "R9", "R10"}, "arm64": {"R3", "R4", "R5"}}[k.Arch.Name]
	lanes := map[string]form{
		"blocksAVX2/amd64": avx2, "blocksIFMA/amd64": ifma, "blocksNEON/arm64": neon,
		"blocksSSE2/386": pairsSSE2, "blocksNEON/arm": pairsNEON,
	}[k.Name+"/"+k.Arch.Name]
	return k.Prove(func(m *machine.Machine) {
		a := &accumulator{Machine: m, steps: steps, registers: registers, parts: []*term.Func{&m.Array("m").Func}}
		m.AtReturn, m.Peel = a.resume(m.Array("s"), 0, "m"), 1
		m.AtLoop = func(label string) {
			if label == "block" {
				a.cut(words)
			} else if label == "step" || strings.HasPrefix(label, "rows") {
				a.cut(lanes)
			}
		}
		m.Before = func() { m.AtLoop(labels[m.In]) }
	})
}
