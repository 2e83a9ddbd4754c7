package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/simd"
	"golang.org/x/sys/cpu"
)

// A latticeCall has the bytes of each parameter or result, in a region of its own.
// A slice's length is the region's last word.
type latticeCall [4][latticeRegion]byte

const latticeRegion = 8*1024 + 8

// A builtKernel is a kernel with the source that it is to be built from.
type builtKernel struct {
	*rings.Kernel
	source latticeSource
}

// runnable returns the kernels of s that the processor has the instructions for.
func (s latticeSource) runnable(t *testing.T) (built []builtKernel) {
	kernels, err := s.kernels(t)
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range kernels {
		if s.arch == arm64 || cpu.X86.HasAVX2 && (!k.AVX512 || cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL) {
			built = append(built, builtKernel{k, s})
		}
	}
	return built
}

// startLatticeRunner returns a function that calls one of the kernels on the processor.
func startLatticeRunner(t *testing.T, arch *architecture, kernels []builtKernel) func(kernel int, c *latticeCall) *latticeCall {
	const words = latticeRegion / 8
	files, prefixes := map[string][]byte{}, map[string]string{}
	declarations, table := "var kernelsMXCSRExempt bool\n", ""
	for _, k := range kernels {
		prefix := prefixes[k.source.text]
		if prefix == "" {
			prefix = fmt.Sprint("file", len(prefixes))
			prefixes[k.source.text] = prefix
			files[runnerDir+"/"+prefix+"_"+arch.name+".s"] = []byte(strings.ReplaceAll(k.source.text, "TEXT ·", "TEXT ·"+prefix))
		}
		var params, args, result, assign string
		for i, p := range k.Params {
			switch at := fmt.Sprintf("m[%d]", i*words); p.Kind {
			case rings.Result:
				result, assign = fmt.Sprint("uint", 8*p.Size), at+" = uint64"
			case rings.Word:
				params, args = params+"uint64,", args+at+","
			case rings.Pointer:
				params, args = params+"*uint64,", args+"&"+at+","
			case rings.Slice:
				params, args = params+"[]uint64,", args+fmt.Sprintf("m[%d:][:m[%d]],", i*words, (i+1)*words-1)
			}
		}
		name := prefix + kernelName(k.Text)
		declarations += fmt.Sprintf("func %s(%s) %s\n", name, params, result)
		table += fmt.Sprintf("func(m *[%d]uint64) { %s(%s(%s)) },\n", len(latticeCall{})*words, assign, name, args)
	}
	files[runnerDir+"/table.go"] = runnerTable(declarations, table)
	run := startRunner(t, arch, runnerDir, files)
	return func(kernel int, c *latticeCall) *latticeCall {
		var memory []uint64
		for i := range len(c) * words {
			memory = append(memory, binary.LittleEndian.Uint64(c[i/words][i%words*8:]))
		}
		after := new(latticeCall)
		for i, word := range run(kernel, [][][]uint64{{memory}})[0] {
			binary.LittleEndian.PutUint64(after[i/words][i%words*8:], word)
		}
		return after
	}
}

// draw returns arguments that meet k's claim for p, often at their bounds, or else have random coefficients.
func (k builtKernel) draw(rng *rand.Rand, p int, bounded bool) *latticeCall {
	c, ring := new(latticeCall), k.source.ring
	claim, edges := ring.Claims[k.Name], rng.IntN(3)
	for i, param := range k.Params {
		for at := 0; at < latticeRegion-8; at += ring.Size {
			x := rng.Uint32()
			if bounded && claim.In != nil {
				limit := uint32(claim.In(p))
				if x %= limit; rng.IntN(2) < edges {
					x = x % 2 * (limit - 1)
				}
			}
			binary.LittleEndian.PutUint32(c[i][at:], x)
		}
		binary.LittleEndian.PutUint64(c[i][latticeRegion-8:], uint64(p))
		if param.Name == claim.Param {
			binary.LittleEndian.PutUint64(c[i][:], uint64(p))
		}
	}
	return c
}

// model returns what the prover's machine makes of a call, on numbers.
func (k builtKernel) model(c *latticeCall) *latticeCall {
	m := simd.Machine{Frame: map[int64]*simd.Slot{}}
	for i, p := range k.Params {
		var contents simd.Bytes
		for _, b := range c[i] {
			contents = append(contents, simd.Join(m.Const(8, uint64(b)))...)
		}
		switch p.Kind {
		case rings.Result:
			m.Frame[p.Offset] = &simd.Slot{Size: p.Size, Result: true}
		case rings.Word:
			m.Frame[p.Offset] = &simd.Slot{Scalar: m.Number(m.Lanes(contents[:p.Size], p.Size)[0].K), Size: p.Size}
		case rings.Slice:
			m.Frame[p.Offset+8] = &simd.Slot{Scalar: m.Number(uint64(c[i][latticeRegion-8])), Size: 8}
			fallthrough
		case rings.Pointer:
			m.Frame[p.Offset] = &simd.Slot{Scalar: simd.Scalar{Array: &simd.Array{Bytes: contents, Output: true}, Word: m.Const(64, 0)}, Size: 8}
		}
	}
	m.Run(&k.Kernel.Kernel)
	after := *c
	for i, p := range k.Params {
		if slot := m.Frame[p.Offset]; slot.Result {
			binary.LittleEndian.PutUint64(after[i][:], slot.Word.K)
		} else if slot.Array != nil {
			for j, b := range m.Lanes(slot.Array.Bytes, 1) {
				after[i][j] = byte(b.K)
			}
		}
	}
	return &after
}

// The model must leave the same memory as the processor, even for inputs out of bounds.
func TestLatticeModelAgainstProcessor(t *testing.T) {
	onEachRunner(t, func(t *testing.T, arch *architecture) {
		var kernels []builtKernel
		for _, r := range rings.Rings {
			kernels = append(kernels, readLattice(t, r, arch).runnable(t)...)
		}
		run, rng := startLatticeRunner(t, arch, kernels), rand.New(rand.NewPCG(1, 2))
		for i, k := range kernels {
			values := k.source.ring.Claims[k.Name].Values
			for j, p := range slices.Concat(values[:1], values) {
				if c := k.draw(rng, p, j > 0); *k.model(c) != *run(i, c) {
					t.Errorf("%s.%s for %d: the model and the processor differ", k.source.ring.Package, kernelName(k.Text), p)
				}
			}
		}
	})
}
