package encoding

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/targets"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// forms returns an instruction of each shape that the library has, after the given ones.
func forms(packages []*targets.Package, arch string, lines ...string) []string {
	seen := map[string]bool{}
	for _, p := range packages {
		for _, f := range p.Files {
			if f.Arch != arch || p.Dir == "internal/cpu" {
				continue
			}
			for _, fn := range f.Assembly.Funcs {
				for _, in := range fn.Instrs {
					shape := fmt.Sprint(in.Op, in.Suffixes)
					for _, a := range in.Args {
						switch a := a.(type) {
						case asmparse.Reg:
							bank, n := register(a)
							shape += string([]byte{bank, byte(n / 16)})
						case asmparse.Mem:
							shape += "m"
						}
					}
					if !seen[shape] && in.Op != "PCALIGN" && in.Op != "RET" && !slices.ContainsFunc(in.Args, named) {
						seen[shape], lines = true, append(lines, in.String())
					}
				}
			}
		}
	}
	return lines
}

func named(a asmparse.Operand) bool {
	_, jump := a.(asmparse.Target)
	m, _ := a.(asmparse.Mem)
	address, _ := a.(asmparse.Addr)
	return jump || m.Sym.Name != "" || address.Mem.Sym.Name != ""
}

// assemble calls check with each line's needs, and its bytes from Go's assembler.
func assemble(t *testing.T, arch string, lines []string, check func(line string, needs []string, code []byte)) {
	var src strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&src, "TEXT f%d(SB), 516, $0\n\t%s\n", i, line) // NOSPLIT, NOFRAME
	}
	cmd := exec.Command("go", "tool", "asm", "-S", "-p", "p", "forms.s")
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GOOS=linux", "GOARCH="+arch)
	if err := os.WriteFile(filepath.Join(cmd.Dir, "forms.s"), []byte(src.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	listing, err := cmd.CombinedOutput()
	code := regexp.MustCompile(`(?m)^\t0x0000((?: [0-9a-f]{2})+)  `).FindAllStringSubmatch(string(listing), -1)
	if err != nil || len(code) != len(lines) {
		t.Fatalf("%v: %d encodings of %d lines\n%.2000s", err, len(code), len(lines), listing)
	}
	file, err := asmparse.Parse("forms.s", []byte(src.String()), asmparse.Config{Arch: arch})
	if err != nil {
		t.Fatal(err)
	}
	for i, fn := range file.Funcs {
		needs, err := Needs(arch, fn.Instrs[0])
		if err != nil {
			t.Error(err)
		}
		bytes, _ := hex.DecodeString(strings.ReplaceAll(code[i][1], " ", ""))
		check(lines[i], needs, bytes)
	}
}

func TestNeedsAgreeWithEncodings(t *testing.T) {
	packages, err := targets.Read("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	assemble(t, "amd64", forms(packages, "amd64",
		"VPBROADCASTQ BX, Y0", "VPBROADCASTD R8, X0", "VPBROADCASTQ X1, Y0", "VPERMQ Y1, Y2, Y3", "VPERMQ (AX), Y2, Y3",
		"VPSLLD $1, (AX), Y0", "VPSRLDQ $1, (AX), X0", "VPSLLQ (AX), Y1, Y0", "VPSRLVD (AX), Y1, Y0", "VPADDD.BCST (AX), Y1, Y0",
		"VPADDD Y1, Y16, Y0", "VPCMPEQD Y1, Y2, K1", "VMOVQ AX, X16", "VAESENC X1, X2, X3", "VAESENC X1, X2, X17",
	), func(line string, needs []string, code []byte) {
		has := func(names ...string) bool {
			return slices.ContainsFunc(needs, func(n string) bool { return slices.Contains(names, n) })
		}
		escape := regexp.MustCompile(`^(66|f2|f3)*(4.)?0f(38|3a|b8)`).MatchString(hex.EncodeToString(code))
		var ok bool
		switch code[0] {
		case 0x62:
			ok = has("AVX512")
		case 0xc4, 0xc5:
			wide := code[2-code[0]&1]&4 != 0
			ok = has("AVX", "AVX2", "BMI1", "BMI2") && !has("AVX512") || line[0] == 'K' && has("AVX512")
			if wide && (strings.HasPrefix(line, "VP") || strings.HasPrefix(line, "VAES")) {
				ok = ok && has("AVX2", "VAES", "VPCLMULQDQ")
			}
		default: // the baseline has no opcode of three bytes
			ok = escape == (len(needs) > 0) && !has("AVX", "AVX2", "AVX512", "BMI1", "BMI2")
		}
		if !ok {
			t.Errorf("%s is encoded %x, but is said to need %v", line, code, needs)
		}
	})
	assemble(t, "386", forms(packages, "386", "MOVL X0, AX", "MOVQ (AX), X0"), func(line string, needs []string, code []byte) {
		// Of the opcodes of two bytes, a Pentium has these: double shifts, IMUL, MOVZX and BSWAP.
		match := regexp.MustCompile(`^(?:66|f2|f3)*(0f(?:(a4|ac|af|b6|b7|c[89a-f])|(38|3a))?)?`).FindStringSubmatch(hex.EncodeToString(code))
		if slices.Contains(needs, "SSE2") != (match[1] != "" && match[2] == "") || len(needs) > 1 != (match[3] != "") {
			t.Errorf("%s is encoded %x, but is said to need %v on 386", line, code, needs)
		}
	})
	assemble(t, "arm64", forms(packages, "arm64"), func(line string, needs []string, code []byte) {
		word := binary.LittleEndian.Uint32(code)
		if decoded, ok := vectorWord(word); decoded != strings.Join(needs, " ") || !ok && word>>25&7 == 7 {
			t.Errorf("%s is encoded %#x, which needs %q, but is said to need %v", line, word, decoded, needs)
		}
	})
}

func TestUnknownWordsAreRefused(t *testing.T) {
	for name, word := range map[string]uint32{
		"SQRDMLAH": 0x6e828420, "SDOT": 0x4e829420, "SM4E": 0xcec08420, "SM3SS1": 0xce420c20,
		"CRC32B": 0x1ac24020, "LDADD": 0xf8200041, "ADD of SVE": 0x04e20020, "SVC": 0xd4000001,
	} {
		if needs, ok := vectorWord(word); ok {
			t.Errorf("%s is said to need %q", name, needs)
		}
	}
}
