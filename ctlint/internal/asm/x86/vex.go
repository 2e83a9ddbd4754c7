package x86

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// The first bytes of AVX and AVX-512 instructions.
const (
	vex2 = 0xc5
	vex3 = 0xc4
	evex = 0x62
)

// likePALIGNR names, by opcode, AVX2 instructions that have no twin but whose
// operands are encoded as those of PALIGNR are.
var likePALIGNR = map[byte]string{0x00: "PERMQ", 0x02: "PBLENDD", 0x38: "INSERTI128", 0x46: "PERM2I128"}

// decodeVEX decodes an AVX integer instruction that has an SSE twin. A VEX prefix
// packs the twin's prefixes and escape bytes, and adds a length and an operand
// (Intel SDM, volume 2, section 2.3), so this unpacks it and decodes the twin.
func decodeVEX(code []byte, mode int) (*asmparse.Instr, int) {
	if len(code) < 4 {
		return nil, 0
	}
	rex, escape, last, rest := 0x40|^code[1]>>5&4, byte(1), code[1], code[2:]
	if code[0] == vex3 {
		rex, escape, last, rest = 0x40|^code[1]>>5|code[2]>>4&8, code[1]&31, code[2], code[3:]
	}
	// With 32 bits, what would name an upper register is another instruction, or is ignored.
	if escape < 1 || escape > 3 || mode == 32 && (rex&7 != 0 || last&0x40 == 0) {
		return nil, 0
	}
	twin := []byte([]string{"", "\x66", "\xf3", "\xf2"}[last&3])
	twin = append(append(twin, rex), []string{"\x0f", "\x0f\x38", "\x0f\x3a"}[escape-1]...)
	operands := append(twin, rest...)
	name, twinless := likePALIGNR[rest[0]]
	if twinless = twinless && escape == 3; twinless {
		operands[len(twin)] = 0x0f
	}
	in, n := decode(operands, 64)
	if in == nil {
		return nil, 0
	}
	sse := rows()[in.Op]
	if twinless {
		if in.Op = name; name == "PERMQ" {
			sse.form = compute
		}
	}
	if in.Op == "MOVL" {
		in.Op = "MOVD"
	}
	scalar := in.Op == "MOVSS" || in.Op == "MOVSD"
	if in.Op = "V" + in.Op; rows()[in.Op].form == 0 || sse.traits&float != 0 || scalar || strings.Contains(in.Op, "BLENDV") {
		return nil, 0
	}

	extra, dst := asmparse.Reg{Name: "X" + strconv.Itoa(int(^last>>3&15))}, len(in.Args)-1
	switch {
	case escape == 1 && 0x71 <= rest[0] && rest[0] <= 0x73: // a shift by a constant
		in.Args = append(in.Args, extra)
	case (sse.form == update || sse.form == merge) && !isMemory(in.Args[dst]):
		in.Args = slices.Insert(in.Args, dst, asmparse.Operand(extra))
	case extra.Name != "X0":
		return nil, 0
	}
	if last&4 != 0 { // widening an operand that stays narrow only makes it read more
		for i, arg := range in.Args {
			if registerOf(arg).class == vector {
				in.Args[i] = asmparse.Reg{Name: "Y" + arg.(asmparse.Reg).Name[1:]}
			}
		}
	}
	return in, n - len(twin) + len(code) - len(rest)
}
