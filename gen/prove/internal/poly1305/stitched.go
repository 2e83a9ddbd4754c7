package poly1305

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/streams"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The parts of the message that ChaCha20-Poly1305 authenticates (RFC 8439, section 2.8).
const (
	aadPart = iota
	textPart
	lengthsPart
)

var (
	sealed  = &term.Func{Name: "the ciphertext"} // dst: src XOR the keystream, as each store is proved to be
	lengths = &term.Func{Name: "the lengths"}    // len(aad) and len(src), in 8 bytes each
)

// A stitched follows one run of a kernel of ChaCha20-Poly1305.
type stitched struct {
	accumulator
	labels map[*asmparse.Instr]string
}

// proveStitched proves that dst is src XOR ChaCha20's keystream, and that the ciphertext, which is
// src if open is set and otherwise dst, is authenticated.
//
// If counter is 0, the keystream starts at block 1, and tag is that of RFC 8439, section 2.8.
// Otherwise it starts at block counter, and mac absorbs the padded ciphertext, as in [proveBlocks].
func proveStitched(k *machine.Kernel) error {
	steps, labels := newSteps(), labels(k)
	registers := map[string][3]string{"amd64": {"R8", "R9", "R10"}, "arm64": {"R13", "R14", "R15"}}[k.Arch.Name]
	return widened(k).Prove(func(m *machine.Machine) {
		text := sealed
		if m.Known(m.Argument("open")) != 0 {
			text = &m.Array("src").Func
		}
		parts := []*term.Func{aadPart: &m.Array("aad").Func, textPart: text, lengthsPart: lengths}
		s := &stitched{accumulator{Machine: m, steps: steps, registers: registers, parts: parts}, labels}

		original := func(name string, size int) machine.Bytes { return m.Array(name).Original(m.Number(0), size) }
		counter, skip := m.Argument("counter"), int64(0)
		stream := streams.ChaCha(m, original("key", 32), original("nonce", 12), counter, 20)
		var authenticated func()
		if counter.Is(0) {
			s.name, authenticated, skip = m.Ghost(m.Number(0)), s.finished, 64
			s.isKey = func(t *term.Term, i int) bool { return stream.Is(t, m.Number(int64(8*i))) } // section 2.6
		} else {
			authenticated = s.resume(m.Array("mac"), textPart, "src")
			m.Assumed = func(bit *term.Term) (value, ok bool) { // the counter is not 0
				return false, bit == m.IsZero(m.SignExtend(counter, 64)) || bit == m.IsZero(m.ZeroExtend(counter, 64))
			}
		}

		s.encrypt(stream, skip)
		m.Peel, m.Before, m.AtLoop = 1, s.before, s.atLabel
		m.AtLabel = func(label string) bool {
			s.atLabel(label)
			// All lengths of the additional data go on as one.
			return (strings.HasPrefix(label, "keyed") || strings.HasPrefix(label, "padded")) &&
				m.Get(s.name) == s.newName(textPart, words, m.Number(0))
		}
		m.AtReturn = func() {
			m.Array("dst").RequireFull()
			authenticated()
		}
	})
}

// encrypt checks each store to dst, and names what is read back from it.
func (s *stitched) encrypt(stream *streams.Keystream, skip int64) {
	dst, checked := s.Array("dst"), &machine.Array{Func: s.Array("dst").Func}
	stream.XOR(checked, s.Array("src"), skip)
	dst.Reread = func(offset *term.Term, size int) (v machine.Bytes) {
		for i := 0; i < size; i += 8 {
			v = append(v, machine.Join(s.Load(sealed, s.Plus(offset, int64(i)), min(8, size-i)))...)
		}
		return v
	}

	// The Go lets dst overlap the nonce, so any store may change that. No instruction may
	// write to it by name, as the proof of memory safety shows.
	s.Array("nonce").Writable = true
	dst.Stored = func(offset *term.Term, v machine.Bytes) {
		checked.Stored(offset, v)
		for _, array := range s.Storage() {
			for p := array.First; array.Name == "nonce" && p < array.End; p++ {
				s.Replace(p, s.Junk(64))
			}
		}
	}
}

// widened returns k with a counter that is not 0 as data.
func widened(k *machine.Kernel) *machine.Kernel {
	wide := *k
	wide.Contract.Counts, wide.Contract.Cases = nil, nil
	for _, call := range k.Contract.Calls() {
		counts := contract.Counts{}
		for name, r := range call.Counts {
			if name != "counter" || r.Lo == 0 {
				counts[name] = contract.Values{r}
			}
		}
		wide.Contract.Cases = append(wide.Contract.Cases, contract.Case{Counts: counts, Nil: strings.Join(call.Nil, " ")})
	}
	return &wide
}

func (s *stitched) before() {
	if label := s.labels[s.In]; label != "" {
		s.atLabel(label)
	}
	// No label comes between the last block and the reduction, which starts by adding 5 to a copy.
	if !machine.Is[asmparse.Imm](s.Machine, 0) || machine.Operand[asmparse.Imm](s.Machine, 0).Value != 5 ||
		s.Get(s.name) != s.newName(lengthsPart, words, s.Number(0)) {
		return
	}
	old := s.limbs(words)
	s.cut(words)
	for _, register := range s.Kernel.Arch.General {
		p := s.RegisterPlace(register)
		if i := slices.Index(old, s.Peek(p)); i >= 0 {
			s.Replace(p, s.limbs(words)[i])
		}
	}
}

// atLabel names the accumulator, and moves on to the next part of the message when one is all absorbed.
func (s *stitched) atLabel(label string) {
	start := s.Number(0)
	if s.Get(s.name) == start {
		if !slices.Equal(s.limbs(words), []*term.Term{start, start, start}) {
			return
		}
		s.rename(aadPart, words, start)
	}
	if part, _, _ := s.present(); part == lengthsPart {
		return
	}
	s.cut(words)
	switch part, f, position := s.present(); {
	case part == aadPart && position == s.Count("len(aad)"):
		s.nameLength("aad", 0)
		s.rename(textPart, f, start)
	case part == textPart && label == "finish":
		s.requireAll(position, "src")
		s.nameLength("src", 8)
		s.rename(lengthsPart, f, start)
	}
}

// nameLength makes a slice's length, among the arguments, the same data on every path.
func (s *stitched) nameLength(slice string, offset int64) {
	p := s.LengthPlace(slice)
	if s.Get(p) != s.Count("len("+slice+")") {
		s.Refuse("value: the length of %s is changed", slice)
	}
	s.Replace(p, s.Load(lengths, s.Number(offset), 8))
}

func (s *stitched) finished() {
	if s.Get(s.name) != s.newName(lengthsPart, words, s.Number(16)) {
		s.Refuse("value: the tag is not that of the additional data, the ciphertext and their lengths")
	}
	s.requireTag(s.Lanes(s.Array("tag").Contents(0, 16), 8))
}
