package amd64

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
)

// A meaning is that of a vector instruction in all its encodings.
type meaning struct {
	lane    int    // the bytes that a bit of a mask governs, or 0 if no mask is understood
	to      string // the kinds of destination
	compute func(v *operands) vector
}

// meanings are listed under the mnemonics of the VEX and EVEX encodings, where those exist.
var meanings = map[string]meaning{}

// legacy has the mnemonics of SSE, and their meanings' names.
var legacy = map[string]string{"MOVO": "VMOVDQA", "MOVOU": "VMOVDQU", "MOVL": "VMOVD",
	"PADDL": "VPADDD", "PSUBL": "VPSUBD", "PCMPEQL": "VPCMPEQD", "PSLLL": "VPSLLD", "PSRLL": "VPSRLD",
	"PUNPCKLWL": "VPUNPCKLWD", "PUNPCKLLQ": "VPUNPCKLDQ", "PUNPCKHLQ": "VPUNPCKHDQ",
	"PMULULQ": "VPMULUDQ", "PSRAL": "VPSRAD"}

func init() {
	for _, table := range [...]map[string]meaning{moves, shuffles, lanewise, cryptography} {
		maps.Copy(meanings, table)
	}
	for name := range strings.FieldsSeq(`AESDEC AESDECLAST AESENC AESENCLAST AESIMC MOVQ MOVSS PADDQ PADDUSB PALIGNR
		PAND PANDN PCLMULQDQ PEXTRB PEXTRD PEXTRQ PINSRB PINSRD PINSRQ POR PSHUFB PSHUFD PSHUFHW PSHUFLW PSLLDQ PSLLQ
		PSRLDQ PSRLQ PSUBQ PUNPCKHQDQ PUNPCKLBW PUNPCKLQDQ PXOR SHUFPS PSLLW PSRLW`) {
		legacy[name] = "V" + name
	}
}

// operands are those of a vector instruction: a constant or none, the sources, a mask or none, and the destination.
type operands struct {
	cpu
	meaning
	first, sources, last int
	size                 int // of the widest register

	sse, broadcast, zeroing bool
	constant                bool   // whether there is one that nothing has read yet
	mask                    word   // nil if there is none
	unselected              vector // what the mask leaves, if that is not the destination
}

// vector runs the instruction if it names a vector register, and reports whether it does.
func (c cpu) vector() bool {
	size := 0
	for i := range c.In.Args {
		if c.kind(i) == 'v' {
			size = max(size, c.sizeOf(i))
		}
	}
	if size == 0 {
		return false
	}
	name := c.In.Op
	v := &operands{cpu: c, size: size, last: len(c.In.Args) - 1, sse: name[0] != 'V', constant: c.kind(0) == 'i'}
	if legacy[name] != "" {
		name = legacy[name]
	}
	if v.meaning = meanings[name]; v.constant {
		v.first = 1
	}
	c.Require(strings.IndexByte(v.to, c.kind(v.last)) >= 0 && (v.sse && size == 16 || !v.sse && c.full() == 64))
	if v.sources = v.last - v.first; v.sources >= 2 && c.kind(v.last-1) == 'k' {
		c.Require(!v.sse && v.lane != 0 && c.name(v.last-1) != "K0")
		v.sources, v.mask = v.sources-1, c.Register(c.name(v.last-1))
	}
	for _, suffix := range c.In.Suffixes {
		if suffix == "BCST" {
			v.broadcast = true
			c.Require(!v.sse && v.lane >= 4 && c.kind(v.first) == 'm')
		} else {
			v.zeroing = true
			c.Require(suffix == "Z" && v.mask != nil && c.kind(v.last) == 'v')
		}
	}
	result := v.compute(v)
	c.Require(!v.constant && !v.broadcast)
	v.write(result)
	return true
}

func (c cpu) sizeOf(i int) int { return 16 << (c.name(i)[0] - 'X') }

// number returns that of the vector register at operand i, which must be the least that has so many bytes.
func (c cpu) number(i, size int) int {
	n, err := strconv.Atoi(c.name(i)[1:])
	c.Require(err == nil && c.kind(i) == 'v' && c.sizeOf(i) == max(size, 16) && (n < 8 || c.full() == 64))
	return n
}

// control returns the constant.
func (v *operands) control() int {
	v.constant = false
	return int(v.Immediate(0, -128, 255) & 255)
}

// part reads that many bytes of memory, or the low ones of a register.
func (v *operands) part(i, size int) vector {
	switch v.kind(i) {
	case 'm':
		return v.Read(v.address(i), size)
	case 'r':
		v.Require(size <= 8)
		return machine.Join(v.get(i, 8*size))
	}
	return v.Vector(v.number(i, size), max(size, 8))[:size:size]
}

// whole reads a source of the full size.
func (v *operands) whole(i int) vector {
	if v.kind(i) == 'm' && v.broadcast {
		v.broadcast = false
		return slices.Repeat(v.part(i, v.lane), v.size/v.lane)
	} else if v.kind(i) == 'm' && v.sse {
		v.RequireAligned(v.address(i), 16)
	}
	return v.part(i, v.size)
}

// only returns the place of the one source among the operands.
func (v *operands) only() int {
	v.Require(v.sources == 1)
	return v.first
}

// both returns the places of Intel's first and second source. In SSE, the first is the destination.
func (v *operands) both() (i, j int) {
	v.Require(v.sse && v.sources == 1 || !v.sse && v.sources == 2)
	return v.first + 1, v.first
}

func (v *operands) one() vector { return v.whole(v.only()) }

func (v *operands) two() (a, b vector) {
	i, j := v.both()
	return v.whole(i), v.whole(j)
}

// differing is two, for an instruction to which only their difference matters.
func (v *operands) differing() (a, b vector) {
	if v.same(v.both()) {
		return v.Zeros(v.size), v.Zeros(v.size)
	}
	return v.two()
}

// old returns what the destination has.
func (v *operands) old() vector { return v.part(v.last, v.size) }

// blend takes each lane from set if its bit of the mask is set, and otherwise from unset.
func (c cpu) blend(lane int, mask word, set, unset vector) vector {
	n := len(set) / lane
	if mask = c.Slice(mask, 0, n); !mask.Data {
		known := c.Known(mask)
		return c.Gather(len(set), lane, slices.Concat(unset, set), func(i int) int { return i + n*int(known>>i&1) })
	}
	lanes := c.Lanes(unset, lane)
	for i, t := range c.Lanes(set, lane) {
		lanes[i] = c.Select(c.Slice(mask, i, 1), t, lanes[i])
	}
	return machine.Join(lanes...)
}

// enabled returns the bytes of memory that a masked move touches. They must be adjacent.
// A mask that is data may enable any, and the result is then not exact.
func (v *operands) enabled(size int) (start, end int, exact bool) {
	mask := v.Slice(v.mask, 0, size/v.lane)
	if mask.Data {
		return 0, size, false
	}
	known := v.Known(mask)
	for ; known != 0 && known&1 == 0; known >>= 1 {
		start += v.lane
	}
	for end = start; known&1 == 1; known >>= 1 {
		end += v.lane
	}
	v.Require(known == 0)
	return start, end, true
}

// write sets the destination.
func (v *operands) write(result vector) {
	kind, size := v.kind(v.last), len(result)
	if v.mask != nil {
		if kind == 'm' {
			if start, end, exact := v.enabled(size); exact {
				if start < end {
					v.Write(v.Plus(v.address(v.last), int64(start)), result[start:end])
				}
				return
			}
		}
		if v.zeroing {
			v.unselected = v.Zeros(size)
		} else if v.unselected == nil {
			v.unselected = v.part(v.last, size)
		}
		result = v.blend(v.lane, v.mask, result, v.unselected)
	}
	switch {
	case kind == 'm':
		v.Write(v.address(v.last), result)
	case kind != 'v':
		v.Require(8*size <= v.full())
		v.set(v.last, v.ZeroExtend(v.Word(result), v.full()))
	case v.sse:
		v.SetVectorLow(v.number(v.last, size), append(slices.Clip(result), v.Zeros(16-size)...))
	default:
		v.SetVector(v.number(v.last, size), result)
	}
}
