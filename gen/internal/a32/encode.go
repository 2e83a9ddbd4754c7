package a32

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
)

// encode returns an instruction's word, and its text in LLVM's syntax.
func encode(mnemonic string, operands []Operand) (word uint32, text string) {
	name, suffix, _ := strings.Cut(mnemonic, ".")
	inArmOrder := slices.Clone(operands)
	if sourceFirst := name == "VLDMIA" || strings.HasPrefix(name, "VST") && name != "VSTMIA"; !sourceFirst {
		slices.Reverse(inArmOrder)
	}
	for _, e := range encodings {
		if e.mnemonic == name && slices.Contains(strings.Split(e.types, " "), suffix) {
			if word, text, ok := e.encode(suffix, inArmOrder); ok {
				return word, text
			}
		}
	}
	panic(fmt.Sprintf("%s does not take %s", mnemonic, asmfile.Join(operands)))
}

// An instruction is what the encoding of one operand needs to know of the rest.
type instruction struct {
	name  string
	width int  // of an element, in bits
	quad  bool // whether its first operand is a Q
}

// size is the width as it is encoded.
func (in *instruction) size() int { return bits.TrailingZeros(uint(in.width / 8)) }

// encode reports false unless the operands, in Arm's order, fit the form.
func (e encoding) encode(suffix string, operands []Operand) (word uint32, text string, ok bool) {
	fields := strings.Fields(e.fields)
	if len(fields) != len(operands) {
		return 0, "", false
	}
	in := &instruction{name: e.mnemonic}
	in.width, _ = strconv.Atoi(strings.TrimLeft(suffix, "IUP"))
	_, in.quad = operands[0].(Q)
	word = e.opcode
	if e.sizeAt > 0 {
		word |= uint32(in.size() << e.sizeAt)
	}
	var words []string
	for i, o := range operands {
		value, fits := in.field(fields[i], o)
		if !fits {
			return 0, "", false
		}
		word, words = word|uint32(value), append(words, spell(fields[i], o))
	}
	text = strings.TrimSuffix(e.mnemonic+"."+suffix, ".") + " " + strings.Join(words, ", ")
	return word, strings.ReplaceAll(strings.ToLower(text), "r13", "sp"), true
}

// spell writes an operand as LLVM does, but for the name of the stack pointer.
func spell(field string, o Operand) string {
	switch o := o.(type) {
	case Imm:
		if field == "constant" {
			return fmt.Sprintf("#%#x", uint64(o))
		}
		return fmt.Sprintf("#%d", o)
	case Pair:
		return asmfile.Join([]R{o.Lo, o.Hi})
	case Mem:
		if field == "base" {
			return o.Base.String()
		} else if o.Offset == 0 {
			return "[" + o.Base.String() + "]"
		}
		return fmt.Sprintf("[%s, #%d]", o.Base.String(), o.Offset)
	}
	return o.String()
}

// field returns the bits that an operand decides, if it is of the kind named.
// Dd, Qn and so on are vectors in Arm's fields d, n and m, and V stands for D
// throughout or Q throughout. R8 is a general register at bit 8.
func (in *instruction) field(kind string, o Operand) (value int, ok bool) {
	switch o := o.(type) {
	case D:
		return vectorAt(kind[1:], o), o < 32 && (kind[0] == 'D' || kind[0] == 'V' && !in.quad)
	case Q:
		return vectorAt(kind[1:], o.Low()) | bit(kind[0] == 'V')<<6, o < 16 && (kind[0] == 'Q' || kind[0] == 'V' && in.quad)
	case R:
		at, _ := strconv.Atoi(kind[1:])
		return int(o) << at, kind[0] == 'R' && o != SP
	case Pair:
		return int(o.Hi)<<16 | int(o.Lo)<<12, kind == "pair" && o.Hi != o.Lo && o.Hi != SP && o.Lo != SP
	case Lane:
		return in.lane(kind, o)
	case Imm:
		return in.immediate(kind, o)
	case Registers:
		return in.registers(kind, o)
	case Cursor:
		return int(o)<<16 | advance, kind == "cursor"
	case Mem:
		return address(kind, o)
	}
	return 0, false
}

// vectorAt puts a register in each of the fields named.
func vectorAt(fields string, reg D) (value int) {
	for _, f := range fields {
		at := map[rune][2]int{'d': {12, 22}, 'n': {16, 7}, 'm': {0, 5}}[f]
		value |= int(reg&15)<<at[0] | int(reg>>4)<<at[1]
	}
	return value
}

func (in *instruction) lane(kind string, l Lane) (value int, ok bool) {
	ok = l.reg < 32 && l.index >= 0 && l.index*in.width < 64
	switch kind {
	case "factor":
		return l.index<<5 | int(l.reg), ok && l.reg < 16
	case "word":
		return l.index<<21 | vectorAt("n", l.reg), ok
	case "element":
		return (2*l.index+1)*in.width/8<<16 | vectorAt("m", l.reg), ok
	}
	return 0, false
}

func (in *instruction) immediate(kind string, imm Imm) (value int, ok bool) {
	n, width := int(min(max(imm, -1), 65)), in.width
	shift := func(code int) int { return code&63<<16 | code>>6<<7 }
	switch kind {
	case "left":
		return shift(width + n), 0 <= n && n < width
	case "right":
		return shift(2*width - n), 1 <= n && n <= width
	case "position":
		return n << 8, 0 <= n && n < 8<<bit(in.quad)
	case "constant":
		return modified(uint64(imm), width)
	}
	return 0, false
}

// modified encodes an element as a "modified immediate": a byte anywhere in it,
// or in 64 bits any mask of whole bytes.
func modified(element uint64, width int) (value int, ok bool) {
	pack := func(cmode int, b uint64) int { return int(b>>7<<24|b>>4&7<<16|b&15) | cmode<<8 }
	if width == 64 {
		var mask, spread uint64
		for i := range 8 {
			mask |= element >> (8 * i) & 1 << i
			spread |= element >> (8 * i) & 1 * 0xff << (8 * i)
		}
		return pack(14, mask) | 1<<5, spread == element
	}
	for i := range width / 8 {
		if b := element >> (8 * i) & 0xff; element == b<<(8*i) {
			return pack(map[int]int{8: 14, 32: 0}[width]+2*i, b), true
		}
	}
	return 0, false
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
