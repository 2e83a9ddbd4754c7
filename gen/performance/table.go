package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	beginMarker = `<!-- Generated from performance.tsv by "go generate ./gen/performance". DO NOT EDIT. -->` + "\n"
	endMarker   = "<!-- End of the generated part. -->\n"
)

var headings = [comparisons]string{"vs Go", "vs OpenSSL", "No AES", "386", "`purego`", "AVX-512, vs Go", "AVX-512, vs OpenSSL"}

// table returns the setting, the chart's link and the rows, in Markdown. A
// column with no figure is left out.
func table(f figures) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Measured on %v.\nThe columns for AVX-512 are from %s.\n\n", f.setting, f.avx512)
	b.WriteString("![The columns \"vs Go\" and \"vs OpenSSL\" of the table below, as bars](performance.svg)\n\n")
	b.WriteString("| Row | Time |")
	var columns []int
	for c, heading := range headings {
		if slices.ContainsFunc(f.rows, func(r row) bool { return r.ratios[c] != 0 }) {
			columns = append(columns, c)
			fmt.Fprintf(&b, " %s |", heading)
		}
	}
	b.WriteString("\n| --- |" + strings.Repeat(" ---: |", 1+len(columns)) + "\n")
	for _, r := range f.rows {
		fmt.Fprintf(&b, "| %s | %s |", r.name, duration(r.ns))
		for _, c := range columns {
			fmt.Fprintf(&b, " %s |", formatFigure(r.ratios[c], 2, ""))
		}
		b.WriteString("\n")
	}
	return b.String()
}

// duration gives whole nanoseconds, or three digits of a larger unit.
func duration(ns float64) string {
	switch {
	case ns == 0:
		return ""
	case ns < 999.5:
		return fmt.Sprintf("%.0f ns", ns)
	case ns < 999.5e3:
		return threeDigits(ns/1e3) + " µs"
	}
	return threeDigits(ns/1e6) + " ms"
}

func threeDigits(x float64) string {
	switch {
	case x < 9.995:
		return fmt.Sprintf("%.2f", x)
	case x < 99.95:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

// splice replaces what the page has between the markers.
func splice(page, part string) (string, error) {
	before, rest, _ := strings.Cut(page, beginMarker)
	_, after, ok := strings.Cut(rest, endMarker)
	if !ok {
		return "", fmt.Errorf("want the line %q, and later %q", beginMarker, endMarker)
	}
	return before + beginMarker + "\n" + part + "\n" + endMarker + after, nil
}
