package main

import (
	"bufio"
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// A program is this command, built for a target.
type program struct {
	target
	path  string
	start uint64 // the address of text
	text  []byte

	mark, morestack, gogo uint64 // the addresses of those functions
}

func openProgram(t target, path string) (*program, error) {
	f, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	section := f.Section(".text")
	p := &program{target: t, path: path, start: section.Addr}
	if p.text, err = section.Data(); err != nil {
		return nil, err
	}
	symbols, err := f.Symbols()
	for _, s := range symbols {
		switch strings.TrimSuffix(s.Name, ".abi0") {
		case "main.mark":
			p.mark = s.Value
		case "runtime.morestack":
			p.morestack = s.Value
		case "runtime.gogo":
			p.gogo = s.Value
		}
	}
	return p, err
}

// trace returns the instructions that one side of a row runs between the marks.
func (p *program) trace(processor, row, side string) ([]uint32, error) {
	cmd := exec.Command(p.emulator, "-cpu", processor, "-d", "exec,nochain", p.path, "-guest", side, "-run", "^"+regexp.QuoteMeta(row)+"$")
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1,"+p.godebug+","+os.Getenv("GODEBUG"))
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	blocks := markedBlocks(log, p.mark)
	if err := cmd.Wait(); err != nil {
		return nil, fmt.Errorf("under the emulator: %w", err)
	}
	if len(blocks) < 3 || blocks[len(blocks)-1] != p.mark {
		return nil, errors.New("the emulator's log lacks the marks")
	}
	return p.expand(blocks), nil
}

// markedBlocks reads lines like "Trace 0: 0x7f… [flags/address/…]" and returns
// the addresses that one thread entered, from one mark to the next.
func markedBlocks(log io.Reader, mark uint64) (blocks []uint64) {
	var thread string
	done := false
	for lines := bufio.NewScanner(log); lines.Scan(); {
		who, rest, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		_, rest, _ = bytes.Cut(rest, []byte("/"))
		rest, _, _ = bytes.Cut(rest, []byte("/"))
		address, err := strconv.ParseUint(string(rest), 16, 64)
		switch {
		case err != nil || done:
		case blocks == nil && address == mark:
			thread, blocks = string(who), append(blocks, address)
		case string(who) == thread:
			blocks, done = append(blocks, address), address == mark
		}
	}
	return blocks
}

// expand lists the instructions of the blocks. A block runs to the next branch,
// unless it was so long that the emulator went on in another. It leaves out the
// scheduler, which preempts any operation that the emulator makes slow.
func (p *program) expand(blocks []uint64) (words []uint32) {
	at := func(address uint64) uint32 { return binary.LittleEndian.Uint32(p.text[address-p.start:]) }
	preempted := false
	for i, first := range blocks[:len(blocks)-1] {
		preempted = first == p.morestack || preempted && first != p.gogo
		if preempted || first-p.start >= uint64(len(p.text)) { // the kernel's clock code is outside
			continue
		}
		last, next := first, blocks[i+1]
		for !p.isBranch(at(last)) {
			last += 4
		}
		if first < next && next <= last && last+4*uint64(p.displacement(at(last))) != next {
			last = next - 4
		}
		for a := first; a <= last; a += 4 {
			words = append(words, at(a))
		}
	}
	return words
}
