package neon

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A row is one of the table's.
type row struct {
	fields                        [128]uint32 // the bits that each character marks
	ops, letters, sizes, operands []string
}

var rows = sync.OnceValue(func() (all []*row) {
	for line := range strings.Lines(table) {
		f := strings.Fields(line)
		if len(f) == 0 || f[0] == "#" {
			continue
		}
		letters, sizes, _ := strings.Cut(f[5], ":")
		r := &row{ops: strings.Split(f[4], "|"), letters: strings.Split(letters, "|"), sizes: strings.Split(sizes, "|"), operands: f[6:]}
		for i, c := range strings.Join(f[:4], "") {
			r.fields[c] |= 1 << (31 - i)
		}
		all = append(all, r)
	}
	return all
})

type word uint32

func (w word) bits(low, count int) int { return int(w >> low & (1<<count - 1)) }

// field gathers the bits under a mask.
func (w word) field(mask uint32) (v int) {
	for i := 0; mask != 0; i, mask = i+1, mask&(mask-1) {
		v |= w.bits(bits.TrailingZeros32(mask), 1) << i
	}
	return v
}

// register returns the number in the field d, n or m. Its fifth bit is the lowest of an S register's.
func (w word) register(kind Kind, field byte) int {
	i := strings.IndexByte("dnm", field)
	four, fifth := w.bits([]int{12, 16, 0}[i], 4), w.bits([]int{22, 7, 5}[i], 1)
	if kind == S {
		return four<<1 | fifth
	}
	return fifth<<4 | four
}

var conditions = [16]string{"EQ", "NE", "HS", "LO", "MI", "PL", "VS", "VC", "HI", "LS", "GE", "LT", "GT", "LE"}

// Decode returns the instruction that a word encodes.
func Decode(encoding uint32) (*Instruction, error) {
	w := word(encoding)
	in := &Instruction{Cond: conditions[w>>28]}
	err := ErrUnknown
	if w&0xff100000 == 0xf4000000 {
		err = in.elements(w)
	} else if i := slices.IndexFunc(rows(), func(r *row) bool { return r.name(in, w) }); i >= 0 {
		err = rows()[i].fill(in, w)
	} else if w>>28 != 15 && w&0x0e000e00 == 0x0c000a00 {
		err = in.wholeRegisters(w)
	}
	if err != nil {
		return nil, err
	}
	for i, o := range in.Args {
		twice := o.Written && slices.Contains(in.Args[:i], o)
		if twice || o.N > 31 || o.Kind == Core && o.N == 15 {
			return nil, ErrUnpredictable
		}
		if o.Read || o.Kind == S || o.Kind == Lane {
			in.Reads.add(o.Registers())
		}
		if o.Written {
			in.Writes.add(o.Registers())
		}
	}
	return in, nil
}

// high returns the bits L and h.
func (r *row) high(w word) int { return w.field(r.fields['L'])<<3 | w.field(r.fields['h']) }

// name sets the mnemonic and the type, and returns true, if the row has the word.
func (r *row) name(in *Instruction, w word) bool {
	if uint32(w)&(r.fields['0']|r.fields['1']) != r.fields['1'] || r.fields['c'] != 0 && w>>28 == 15 {
		return false
	}
	op, size := w.field(r.fields['o']), w.field(r.fields['s'])
	if r.fields['h'] != 0 {
		size = bits.Len(uint(r.high(w))) - 1
	}
	if op >= len(r.ops) || r.ops[op] == "-" || size < 0 || size >= len(r.sizes) || r.sizes[size] == "-" {
		return false
	}
	in.Op, in.Type = r.ops[op], r.letters[w.field(r.fields['u'])]+r.sizes[size]
	in.Bits, _ = strconv.Atoi(r.sizes[size])
	return true
}

// fill sets the operands.
func (r *row) fill(in *Instruction, w word) error {
	i := w.field(r.fields['i'])
	shift := r.high(w)<<3 | i
	unit := 1 << bits.Len(uint(shift)) / 2
	for _, text := range r.operands {
		o := Operand{Read: text[0] != '=', Written: text[0] == '=' || text[0] == '+'}
		switch text = strings.TrimLeft(text, "=+"); {
		case text == "#expanded":
			mode := w.bits(9, 3)
			if i == 0 && mode&3 != 0 && mode != 7 {
				return ErrUnpredictable
			}
			o = Operand{Kind: Immediate, Value: expand(uint64(i), w.bits(8, 4), in.Bits)}
		case text[0] == '#':
			n := map[string]int{"#i": i, "#bits": in.Bits, "#<": shift - unit, "#>": 2*unit - shift}[text]
			o = Operand{Kind: Immediate, Value: uint64(n)}
		case text == "table":
			in.list(Operand{Kind: D, N: w.register(D, 'n'), Read: true}, i+1, 1)
			continue
		case text == "scalar":
			m, count := w.register(D, 'm'), in.Bits/2
			o.Kind, o.N, o.Index = Lane, m%count, m/count
		case text[0] == 'R':
			at, _ := strconv.Atoi(text[1:])
			o.Kind, o.N = Core, w.bits(at, 4)
		case text[0] == 'S':
			o.Kind, o.N = S, w.register(S, text[1])+strings.Count(text, "+1")
		case text[0] == 'X':
			o.Kind, o.N, o.Index = Lane, w.register(D, text[1]), w.field(r.fields['x'])
		case text[0] == 'D' || text[0] == 'V' && w.field(r.fields['q']) == 0:
			o.Kind, o.N = D, w.register(D, text[1])
		case w.register(D, text[1])%2 != 0:
			return ErrUnknown
		default:
			o.Kind, o.N = Q, w.register(D, text[1])/2
		}
		in.Args = append(in.Args, o)
	}
	return nil
}

// list appends count registers, from the first in steps of stride.
func (in *Instruction) list(first Operand, count, stride int) {
	first.Listed = true
	for range count {
		in.Args = append(in.Args, first)
		first.N += stride
	}
}

// expand makes an element of that size from a byte, as the field cmode says (table A7-15).
func expand(b uint64, cmode, size int) (v uint64) {
	switch {
	case cmode < 12:
		return b << (cmode & 6 * 4)
	case cmode < 14:
		return (b+1)<<(8*(cmode-11)) - 1
	case cmode == 15:
		return b&0x80<<24 | (0x4000-b&0x40*8)<<16 | b&0x3f<<19
	case size == 8:
		return b
	}
	for i := range 8 {
		v |= b >> i & 1 * 0xff << (8 * i)
	}
	return v
}
