package stream

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// word is a keystream that depends on every bit of the position.
func word(block Index, offset int) uint64 {
	x := (block.Hi*0x9e3779b97f4a7c15 + block.Lo ^ block.Lo>>32 + uint64(offset)<<20 + 1) * 0xd1342543de82ef95
	return x ^ x>>29
}

// A model is a cipher whose kernel, like the real ones, counts in 32 bits. It
// panics if a run breaks a promise of Next.
type model struct {
	State
	blockSize int
	runs      *[]int // their lengths, if not nil
}

func newModel(blockSize, counterBits int) *model {
	m := &model{blockSize: blockSize}
	m.Init("model", blockSize, counterBits)
	return m
}

func (m *model) XORKeyStream(dst, src []byte) {
	for m.Begin(dst, src); m.More(); {
		out, in, block := m.Next(dst, src)
		if len(in) == 0 {
			return
		}
		if len(out) != len(in) || len(in)%m.blockSize != 0 || len(in) > buffer.Chunk || buffer.Shifted(out, in) {
			panic("malformed run")
		}
		if m.runs != nil {
			*m.runs = append(*m.runs, len(in))
		}
		for ; len(in) > 0; out, in = out[m.blockSize:], in[m.blockSize:] {
			for i := 0; i < m.blockSize; i += 8 {
				binary.LittleEndian.PutUint64(out[i:], binary.LittleEndian.Uint64(in[i:])^word(block, i))
			}
			block.Lo = block.Lo>>32<<32 | uint64(uint32(block.Lo)+1)
		}
	}
}

func modelSpec(blockSize, counterBits int) testutil.StreamSpec {
	return testutil.StreamSpec{
		BlockSize: blockSize, CounterBits: counterBits,
		New: func() testutil.SeekableStream { return newModel(blockSize, counterBits) },
		Block: func(out []byte, hi, lo uint64) {
			for i := 0; i < len(out); i += 8 {
				binary.LittleEndian.PutUint64(out[i:], word(Index{hi, lo}, i))
			}
		},
	}
}

func TestConformance(t *testing.T) {
	for _, blockSize := range []int{16, 64} {
		for _, counterBits := range []int{32, 64, 128} {
			t.Run(fmt.Sprintf("%d-%d", blockSize, counterBits), func(t *testing.T) {
				testutil.Stream(t, modelSpec(blockSize, counterBits))
			})
		}
	}
}

func TestRuns(t *testing.T) {
	for _, c := range []struct {
		why          string
		writes, runs []int
	}{
		{"a lone message pays for its own blocks", []int{65}, []int{128}},
		{"whole blocks are one run", []int{1088, 256, 256}, []int{1088, 256, 256}},
		{"a tail is one batch", []int{1350}, []int{1024, 384}},
		{"single bytes read ahead", slices.Repeat([]int{1}, 1000), []int{64, 128, 256, 512, 512}},
		{"single blocks read ahead", slices.Repeat([]int{64}, 16), []int{64, 128, 256, 512, 512}},
	} {
		var runs []int
		m := newModel(64, 32)
		m.runs = &runs
		for _, n := range c.writes {
			m.XORKeyStream(make([]byte, n), make([]byte, n))
			m.Seek(0, io.SeekCurrent) // asking for the position keeps the buffer
		}
		if !slices.Equal(runs, c.runs) {
			t.Errorf("%s: the runs are %v, want %v", c.why, runs, c.runs)
		}
	}
}

func TestCopyIsIndependent(t *testing.T) {
	m := newModel(16, 64)
	x, y := make([]byte, 700), make([]byte, 700)
	m.XORKeyStream(make([]byte, 3), x[:3])
	other := *m
	m.XORKeyStream(x, x)
	other.XORKeyStream(y, y)
	if !bytes.Equal(x, y) {
		t.Error("a copy gives another keystream")
	}
}

func TestNothingEscapes(t *testing.T) {
	testutil.NoAllocs(t, "a cipher and a buffer on the stack", func() {
		m := model{blockSize: 64}
		m.Init("model", 64, 64)
		var buf [700]byte
		m.Seek(5, io.SeekStart)
		m.XORKeyStream(buf[:], buf[:])
	})
}

func TestZeroValue(t *testing.T) {
	var s State
	testutil.MustPanic(t, "New", func() { s.Begin(make([]byte, 1), make([]byte, 1)) })
	testutil.MustPanic(t, "New", func() { s.Seek(0, io.SeekStart) })
	testutil.MustPanic(t, "New", func() { s.SeekBlock(0, 0) })
}

func TestForwardNeverGoesBack(t *testing.T) {
	for _, start := range []Index{{0, 0}, {0, 5}, {0, 1<<32 - 1}, {0, 1 << 32}, {0, 1 << 58}, {0, 1<<64 - 2}} {
		for _, used := range []int{0, 1, 63, 64} {
			for _, target := range []uint32{0, 5, 6, 1<<32 - 1} {
				var s State
				s.Init("test", 64, 64)
				s.SeekBlock(start.Hi, start.Lo)
				text := make([]byte, used)
				for s.Begin(text, text); s.More(); {
					s.Next(text, text)
				}
				_, lo, offset := s.Block()
				allowed := lo < uint64(target) || lo == uint64(target) && offset == 0
				if allowed {
					lo, offset = uint64(target), 0
				}
				moved := s.Forward(target)
				if _, gotLo, gotOffset := s.Block(); moved != allowed || gotLo != lo || gotOffset != offset {
					t.Errorf("%d bytes after %v, Forward(%d) is %t and ends at %d+%d", used, start, target, moved, gotLo, gotOffset)
				}
			}
		}
	}
}
