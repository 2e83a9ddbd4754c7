package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// figures is the content of docs/performance.tsv: five lines of setting, an
// empty line, the columns' names, and the rows.
type figures struct {
	setting
	avx512 string // the setting of the last two columns, which are from a processor that has it
	rows   []row
}

// A setting is what the figures were measured on and against.
type setting struct {
	processor, goVersion, xcrypto, openssl string
}

// A row holds our time and a ratio for each comparison, the peer's time over
// ours. Zero, written "-", stands for no figure.
type row struct {
	name   string
	ns     float64
	ratios [comparisons]float64
}

// The comparisons, in the order of the columns.
const (
	vsGo = iota
	vsOpenSSL
	vsGoWithoutAES
	vsGo386
	vsGoPure
	vsGoAVX512
	vsOpenSSLAVX512
	comparisons
)

const columnNames = "row\tns\tvs Go\tvs OpenSSL\tno AES\t386\tpurego\tAVX-512, vs Go\tAVX-512, vs OpenSSL"

type settingLine struct {
	key   string
	value *string
}

func (f *figures) lines() []settingLine {
	return []settingLine{{"processor", &f.processor}, {"Go", &f.goVersion}, {"x/crypto", &f.xcrypto}, {"OpenSSL", &f.openssl}, {"AVX-512", &f.avx512}}
}

func (s setting) String() string { return s.processor + ", with " + s.versions() }

func (s setting) versions() string {
	return fmt.Sprintf("Go %s, x/crypto %s and OpenSSL %s", s.goVersion, s.xcrypto, s.openssl)
}

func (f figures) String() string {
	var b strings.Builder
	for _, l := range f.lines() {
		fmt.Fprintf(&b, "%s\t%s\n", l.key, *l.value)
	}
	b.WriteString("\n" + columnNames + "\n")
	for _, r := range f.rows {
		b.WriteString(r.name + "\t" + formatFigure(r.ns, 1, "-"))
		for _, ratio := range r.ratios {
			b.WriteString("\t" + formatFigure(ratio, 2, "-"))
		}
		b.WriteString("\n")
	}
	return b.String()
}

func formatFigure(x float64, decimals int, none string) string {
	if x == 0 {
		return none
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// parseFigures reads the file. A row may be a bare name, yet to be measured.
func parseFigures(text string) (f figures, err error) {
	head, body, ok := strings.Cut(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n"+columnNames+"\n")
	if !ok {
		return f, fmt.Errorf("want an empty line and then the line %q", columnNames)
	}
	for _, l := range f.lines() {
		var line string
		line, head, _ = strings.Cut(head, "\n")
		if *l.value, ok = strings.CutPrefix(line, l.key+"\t"); !ok || *l.value == "" {
			return f, fmt.Errorf("want %q, a tab and a value, not %q", l.key, line)
		}
	}
	if head != "" {
		return f, fmt.Errorf("unknown setting %q", head)
	}
	for line := range strings.SplitSeq(body, "\n") {
		if line == "" {
			continue
		}
		r := row{name: line}
		if strings.Contains(line, "\t") {
			var cells []float64
			if r.name, cells, err = parseLine(line, 1+comparisons); err != nil {
				return f, err
			}
			r.ns, r.ratios = cells[0], [comparisons]float64(cells[1:])
		}
		if slices.ContainsFunc(f.rows, func(other row) bool { return other.name == r.name }) {
			return f, fmt.Errorf("row %s is there twice", r.name)
		}
		f.rows = append(f.rows, r)
	}
	return f, nil
}

// parseLine reads a name and n figures, as this file and "ctcrypto speed -tsv" have them.
func parseLine(line string, n int) (name string, values []float64, err error) {
	cells := strings.Split(line, "\t")
	name, cells = cells[0], cells[1:]
	if len(cells) != n {
		return "", nil, fmt.Errorf("row %s has %d figures, want %d", name, len(cells), n)
	}
	values = make([]float64, n)
	for i, cell := range cells {
		if cell == "-" {
			continue
		}
		if values[i], err = strconv.ParseFloat(cell, 64); err != nil || !(values[i] > 0) || math.IsInf(values[i], 0) {
			return "", nil, fmt.Errorf("row %s: %q is neither a positive number nor -", name, cell)
		}
	}
	return name, values, nil
}
