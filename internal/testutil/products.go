package testutil

import (
	"bufio"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// NoShortProducts checks that no secret reaches a short product: a 64-bit
// multiplication that the Cortex-A53 and A55 may finish early, since both operands
// fit in 32 bits. It builds the calling test for arm64 with the given tags, has it
// call op(0) to op(secrets-1) under QEMU, and reads the registers at each such
// instruction in the functions that match. One that is ever short must see the
// same operands for every secret. Nothing but op may call those functions.
func NoShortProducts(t *testing.T, tags, functions string, secrets int, op func(secret int)) {
	t.Helper()
	if os.Getenv("CTCRYPTO_PRODUCTS") != "" {
		for i := range secrets {
			op(i)
		}
		return
	}
	Full(t)
	qemu, program := Program(t, "qemu-aarch64"), filepath.Join(t.TempDir(), "test")
	build := exec.Command(Program(t, "go"), "test", "-c", "-vet=off", "-tags="+tags, "-ldflags=-w", "-o", program)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	sites := multiplications(t, program, regexp.MustCompile(functions))
	var filter []string
	for pc := range sites {
		filter = append(filter, fmt.Sprintf("%#x+4", pc))
	}
	run := exec.CommandContext(t.Context(), qemu, "-cpu", "cortex-a53", "-d", "cpu,nochain", "-dfilter", strings.Join(filter, ","),
		program, "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	// The variable for one instruction to a block was renamed in QEMU 8.1.
	run.Env = append(os.Environ(), "CTCRYPTO_PRODUCTS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1")
	log, err := run.StderrPipe()
	if err == nil {
		err = run.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	total := recordOperands(log, sites)
	if err := run.Wait(); err != nil || total == 0 {
		t.Fatalf("saw %d multiplications (error: %v)", total, err)
	}

	leaks := map[string]int{}
	for _, s := range sites {
		each := len(s.operands) / secrets
		public := each*secrets == len(s.operands) && slices.Equal(s.operands[each:], s.operands[:len(s.operands)-each])
		for _, xy := range s.operands {
			if !public && isShort(xy[0]) && isShort(xy[1]) {
				leaks[s.function]++
			}
		}
	}
	for function, n := range leaks {
		t.Errorf("%s has %d short products that depend on the secret", function, n)
	}
	t.Logf("saw %d multiplications", total)
}

// isShort reports whether x's upper half is all zeros or all ones.
func isShort(x uint64) bool { return uint32(x>>32)+1 <= 1 }

// A multiplication is one instruction, and the operands that it has had.
type multiplication struct {
	function string
	rn, rm   uint32
	operands [][2]uint64
}

// multiplications finds each 64-bit MADD, MSUB, SMULH and UMULH, by address.
func multiplications(t *testing.T, program string, functions *regexp.Regexp) map[uint64]*multiplication {
	file, err := elf.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	section := file.Section(".text")
	text, err := section.Data()
	if err != nil {
		t.Fatal(err)
	}
	sites := map[uint64]*multiplication{}
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) != elf.STT_FUNC || !functions.MatchString(s.Name) || strings.Contains(s.Name, ".Test") {
			continue
		}
		for pc := s.Value; pc < s.Value+s.Size; pc += 4 {
			word := binary.LittleEndian.Uint32(text[pc-section.Addr:])
			if op := word >> 21 & 7; word>>24 == 0x9b && (op == 0 || op == 2 || op == 6) {
				sites[pc] = &multiplication{function: s.Name, rn: word >> 5 & 31, rm: word >> 16 & 31}
			}
		}
	}
	return sites
}

// recordOperands reads QEMU's log of registers, and counts the multiplications.
func recordOperands(log io.Reader, sites map[uint64]*multiplication) (total int) {
	type state struct {
		pc uint64
		x  [32]uint64
	}
	var now, last state
	words := bufio.NewScanner(log)
	words.Split(bufio.ScanWords)
	for words.Scan() {
		name, digits, _ := strings.Cut(words.Text(), "=")
		value, _ := strconv.ParseUint(digits, 16, 64)
		switch {
		case name == "PC":
			now.pc = value
		case strings.HasPrefix(name, "X"):
			if i, err := strconv.Atoi(name[1:]); err == nil && i < 31 {
				now.x[i] = value
			}
		// This ends a record. An instruction that was interrupted is logged twice.
		case name == "PSTATE" && now != last:
			s := sites[now.pc]
			s.operands = append(s.operands, [2]uint64{now.x[s.rn], now.x[s.rm]})
			last = now
			total++
		}
	}
	return total
}
