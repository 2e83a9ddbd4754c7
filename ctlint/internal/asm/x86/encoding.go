package x86

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// directiveSize returns how many bytes a raw encoding emits, or 0 if op is not one.
func directiveSize(op string) int {
	switch op {
	case "BYTE":
		return 1
	case "WORD":
		return 2
	case "LONG":
		return 4
	case "QUAD":
		return 8
	}
	return 0
}

// lowerEncoding lowers raw bytes, up to the first directive that ends where an
// instruction does. If they cannot be decoded, the whole run is unknown, since
// there is no telling where the next instruction starts.
func lowerEncoding(b *effect.Builder, instrs []*asmparse.Instr) int {
	const maxPending = 15 + 8 // the longest instruction, and one directive more
	var code []byte
	n := 0
	for ; n < len(instrs) && directiveSize(instrs[n].Op) != 0; n++ {
		if len(code) > maxPending {
			continue
		}
		var imm asmparse.Imm
		ok := len(instrs[n].Args) == 1
		if ok {
			imm, ok = instrs[n].Args[0].(asmparse.Imm)
		}
		if !ok {
			code = make([]byte, maxPending+1)
			continue
		}
		code = binary.LittleEndian.AppendUint64(code, uint64(imm.Value))[:len(code)+directiveSize(instrs[n].Op)]
		for len(code) > 0 {
			in, length := decode(code, 8*int(b.Word()))
			if in == nil {
				break
			}
			lowerOne(b, in)
			code = code[length:]
		}
		if len(code) == 0 {
			return n + 1
		}
	}
	b.Unknown()
	return n
}

// decode returns the first instruction in code as Go would spell it, or nil. It
// accepts only what the decoder is reliable for: that takes a truncated
// instruction for a prefix, and skips prefixes that select an instruction which it
// does not know. Jumps are refused, since their targets are in bytes. The mode
// is 32 or 64.
func decode(code []byte, mode int) (*asmparse.Instr, int) {
	if code[0] == vex2 || code[0] == vex3 {
		return decodeVEX(code, mode)
	}
	if code[0] == evex {
		return nil, 0
	}
	inst, err := decodeExactly(code, mode)
	if err != nil || inst.Op == 0 {
		return nil, 0
	}
	for _, p := range inst.Prefix {
		harmless := p == 0 || p.IsREX() || p&x86asm.PrefixImplicit != 0 || inst.Op == x86asm.NOP && p&0xff == 0x66
		if !harmless || p&x86asm.PrefixInvalid != 0 || p.IsVEX() || inst.AddrSize != mode {
			return nil, 0
		}
	}
	in := &asmparse.Instr{Op: inst.Op.String()}
	if inst.Op == x86asm.NOP {
		return in, inst.Len
	}
	var sizes []int // of the operands that are not vectors or constants, the destination first
	isVector := false
	for _, arg := range inst.Args {
		switch arg := arg.(type) {
		case nil:
		case x86asm.Imm:
			in.Args = append(in.Args, asmparse.Imm{Value: int64(arg)})
		case x86asm.Reg:
			name, size := registerName(arg)
			if in.Args = append(in.Args, asmparse.Reg{Name: name}); size == 16 {
				isVector = true
			} else {
				sizes = append(sizes, size)
			}
		case x86asm.Mem:
			m := asmparse.Mem{Offset: int64(int32(arg.Disp)), Scale: int(arg.Scale)}
			m.Base, _ = registerName(arg.Base)
			m.Index, _ = registerName(arg.Index)
			if arg.Segment != 0 || m.Base == "" {
				return nil, 0
			}
			in.Args, sizes = append(in.Args, m), append(sizes, inst.MemBytes)
		default:
			return nil, 0
		}
	}
	slices.Reverse(in.Args)

	letter := func(size int) string { return map[int]string{1: "B", 2: "W", 4: "L", 8: "Q"}[size] }
	switch op := inst.Op; {
	case op == x86asm.MOVD:
		in.Op = "MOVL"
	case isVector || len(sizes) == 0:
		in.Op = strings.TrimSuffix(in.Op, "_XMM")
	case op == x86asm.MOVZX || op == x86asm.MOVSX || op == x86asm.MOVSXD:
		in.Op = "MOV" + letter(sizes[1]) + letter(sizes[0]) + in.Op[3:5]
	case op == x86asm.SHLD || op == x86asm.SHRD:
		in.Op = in.Op[:3] + letter(sizes[0])
	case op == x86asm.CRC32:
		in.Op += letter(sizes[1])
	case strings.HasPrefix(in.Op, "CMOV"):
		in.Op = "CMOV" + letter(sizes[0]) + in.Op[4:]
		return in, inst.Len
	case strings.HasPrefix(in.Op, "SET"):
		return in, inst.Len
	default:
		in.Op += letter(sizes[0])
	}
	if r := rows()[in.Op]; r.form == 0 || r.form == nothing && len(in.Args) > 0 {
		return nil, 0
	}
	return in, inst.Len
}

// decodeExactly pads code, so that the decoder never meets its end, and then
// refuses an instruction that needed the padding.
func decodeExactly(code []byte, mode int) (x86asm.Inst, error) {
	var padded [32]byte
	copy(padded[:], code)
	inst, err := x86asm.Decode(padded[:], mode)
	if err == nil && inst.Len > len(code) {
		err = x86asm.ErrTruncated
	}
	return inst, err
}

// registerName returns Go's name for r and its size, or "" if it holds no data that is followed.
func registerName(r x86asm.Reg) (string, int) {
	whole := func(i x86asm.Reg) string {
		if i < 8 {
			return (x86asm.AX + i).String()
		}
		return "R" + strconv.Itoa(int(i))
	}
	switch {
	case x86asm.AL <= r && r <= x86asm.R15B:
		return r.String(), 1
	case x86asm.AX <= r && r <= x86asm.R15W:
		return whole(r - x86asm.AX), 2
	case x86asm.EAX <= r && r <= x86asm.R15L:
		return whole(r - x86asm.EAX), 4
	case x86asm.RAX <= r && r <= x86asm.R15:
		return whole(r - x86asm.RAX), 8
	case x86asm.X0 <= r && r <= x86asm.X15:
		return r.String(), 16
	case x86asm.M0 <= r && r <= x86asm.M7:
		return r.String(), 16 // as any vector
	}
	return "", 0
}
