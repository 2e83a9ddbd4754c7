package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Bits of textflag.h.
const (
	flagNoSplit = 4
	flagROData  = 8
	flagNoPtr   = 16
)

// An assembly is one file.
type assembly struct {
	arch        *architecture
	kernels     []*asmparse.Func
	subroutines map[asmparse.Symbol]*asmparse.Func
	constants   map[dataWord]uint64
	lines       []string
}

type dataWord struct {
	symbol string
	offset int64
}

func parseAssembly(path string) (*assembly, error) {
	arch := architectureOf(path, ".s")
	if arch == nil || models[arch.name] == nil {
		return nil, fmt.Errorf("%s: there is no model of its architecture", path)
	}
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := refusePreprocessor(path, string(src)); err != nil {
		return nil, err
	}
	file, err := asmparse.Parse(path, src, asmparse.Config{Arch: arch.name, Include: asmparse.Headers{}.Include})
	if err != nil {
		return nil, err
	}
	a := &assembly{arch: arch, subroutines: map[asmparse.Symbol]*asmparse.Func{}, lines: strings.Split(string(src), "\n")}
	if a.constants, err = readConstants(file); err != nil {
		return nil, err
	}
	for _, text := range file.Funcs {
		// On arm64, a negative size stops the link register from being saved.
		switch plain := text.Sym.ABI == "" && text.Flags&^flagNoSplit == 0 && text.FrameSize >= 0; {
		case plain && !text.Sym.Static && strings.HasPrefix(text.Sym.Name, "·"):
			a.kernels = append(a.kernels, text)
		// Growing the stack would destroy the registers that pass arguments.
		case plain && text.Sym.Static && text.Flags == flagNoSplit && a.subroutines[text.Sym] == nil:
			a.subroutines[text.Sym] = text
		default:
			return nil, fmt.Errorf("%s: %s is not a plain function of this package, nor a NOSPLIT subroutine", asmLine(text.Pos), text.Sym)
		}
	}
	return a, nil
}

func kernelName(text *asmparse.Func) string { return strings.TrimPrefix(text.Sym.Name, "·") }

func asmLine(pos asmparse.Pos) string { return fmt.Sprintf("%s:%d", pos.File, pos.Line) }

// refusePreprocessor makes sure that the text read here is the text assembled
// under any flags: there is no directive but the toolchain's textflag.h.
func refusePreprocessor(path, src string) error {
	if _, err := os.Stat(filepath.Join(filepath.Dir(path), "textflag.h")); err == nil {
		return fmt.Errorf("%s: a textflag.h beside it hides the toolchain's", path)
	}
	if strings.Count(src, "//go:build") != strings.Count(src, "//go:build !purego\n") || strings.Contains(src, "+build") {
		return fmt.Errorf("%s: not understood: a build constraint other than !purego", path)
	}
	for i, line := range strings.Split(src, "\n") {
		code, _, _ := strings.Cut(line, "//")
		if code != `#include "textflag.h"` && (strings.ContainsAny(code, `#"`) || strings.Contains(code, "/*")) {
			return fmt.Errorf("%s:%d: directives, strings and block comments are not understood", path, i+1)
		}
	}
	return nil
}

// readConstants returns a file's data, which must be whole words that are
// read-only and private to the file.
func readConstants(file *asmparse.File) (map[dataWord]uint64, error) {
	sizes := map[asmparse.Symbol]int64{}
	for _, g := range file.Globals {
		if _, twice := sizes[g.Sym]; twice || !g.Sym.Static || g.Flags&^flagNoPtr != flagROData {
			return nil, fmt.Errorf("%s: %s must be declared once, read-only and private to the file", asmLine(g.Pos), g.Sym)
		}
		sizes[g.Sym] = g.Size
	}
	constants := map[dataWord]uint64{}
	for _, d := range file.Data {
		addr := dataWord{d.Sym.Name, d.Offset}
		_, twice := constants[addr]
		value, ok := d.Value.(asmparse.Imm)
		if !ok || twice || d.Size != 8 || !wordWithin(d.Offset, sizes[d.Sym]) {
			return nil, fmt.Errorf("%s: data must be an integer word, given once, inside its symbol", asmLine(d.Pos))
		}
		constants[addr] = uint64(value.Value)
	}
	return constants, nil
}

// wordWithin reports whether offset is that of an aligned word in size bytes.
func wordWithin(offset, size int64) bool {
	return offset >= 0 && offset%8 == 0 && size >= 8 && offset <= size-8
}

// table returns a symbol's data, up to the first word that the file does not give.
func (a *assembly) table(sym asmparse.Symbol) (data []byte) {
	for {
		word, ok := a.constants[dataWord{sym.Name, int64(len(data))}]
		if !ok || !sym.Static {
			return data
		}
		data = binary.LittleEndian.AppendUint64(data, word)
	}
}
