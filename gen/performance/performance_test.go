package main

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

const sample = "processor\tA <B> & C\nGo\t1.26.0\nx/crypto\t0.1.0\nOpenSSL\t4.0.0\nAVX-512\tD\n\n" + columnNames + "\n" +
	"fast\t1500.0\t4.00\t0.50\t2.00\t-\t-\t8.00\t-\n"

func parse(t *testing.T, text string) figures {
	t.Helper()
	f, err := parseFigures(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestDocsShowTheFigures(t *testing.T) {
	f := parse(t, string(output.Read(figuresPath)))
	for _, r := range f.rows {
		if r.ns == 0 {
			t.Errorf("%s has not been measured", r.name)
		}
	}
	page := string(output.Read(pagePath))
	if want, err := splice(page, table(f)); err != nil || page != want || string(output.Read(chartPath)) != chart(f) {
		t.Errorf("the table or the chart is stale: run go generate ./gen/performance (error: %v)", err)
	}
}

func TestFiguresAreWrittenAsRead(t *testing.T) {
	if got, want := parse(t, sample+"new\n").String(), sample+"new"+strings.Repeat("\t-", 1+comparisons)+"\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBadFiguresAreRefused(t *testing.T) {
	for _, c := range []struct{ old, new, complaint string }{
		{"vs OpenSSL\t", "", "want an empty line"},
		{"Go\t1.26.0\n", "", `want "Go"`},
		{"\tD\n", "\tD\nclock\t3\n", "unknown setting"},
		{"\t-\n", "\n", "has 7 figures"},
		{"0.50", "0,50", "positive number"},
		{"0.50", "NaN", "positive number"},
		{"\t-\n", "\t-\nfast\n", "twice"},
	} {
		if _, err := parseFigures(strings.Replace(sample, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%q for %q: got %v, want %q", c.new, c.old, err, c.complaint)
		}
	}
	if _, err := splice(endMarker+beginMarker, ""); err == nil {
		t.Error("a page with its markers swapped is accepted")
	}
	if _, err := parseTimings("a\t1.5\t2.5\t-\n", []string{"a", "b"}); err == nil {
		t.Error("a row that was not timed is accepted")
	}
}

func TestSummaryIsBestTimeAndMedianRatio(t *testing.T) {
	m := samples{
		{{20, 100, 20}, {10, 20, 90}, {40, 120, 80}},
		{{1, 7, 0}, {1, 9, 0}, {1, 6, 0}},
		{{5, 0, 0}, {5, 0, 0}, {5, 0, 0}},
	}
	if got, want := m.summary("r"), (row{"r", 10, [comparisons]float64{3, 2, 7, 0}}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachKindOfProcessorHasItsColumns(t *testing.T) {
	m := map[string]*samples{"fast": {0: {{10, 20, 30}, {10, 20, 30}, {10, 20, 30}}}}
	for avx512, want := range map[bool]row{
		false: {"fast", 10, [comparisons]float64{2, 3, 0, 0, 0, 8, 0}},
		true:  {"fast", 1500, [comparisons]float64{4, 0.5, 2, 0, 0, 2, 3}},
	} {
		f := parse(t, sample)
		f.record(setting{processor: "E"}, m, avx512)
		if f.rows[0] != want || (f.processor == "E") == avx512 || (f.avx512 == "D") == avx512 {
			t.Errorf("with AVX-512 %t:\n%v", avx512, f)
		}
	}
}

func TestAnUntimedTierHasNoColumn(t *testing.T) {
	m := samples{0: {{10, 20, 30}, {10, 20, 30}, {10, 20, 30}}, 3: {{5, 20, 0}, {5, 20, 0}, {5, 20, 0}}}
	const want = "| Row | Time | vs Go | vs OpenSSL | `purego` |\n" +
		"| --- | ---: | ---: | ---: | ---: |\n" +
		"| r | 10 ns | 2.00 | 3.00 | 4.00 |\n"
	if got := table(figures{rows: []row{m.summary("r")}}); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestDuration(t *testing.T) {
	for ns, want := range map[float64]string{35.2: "35 ns", 999.6: "1.00 µs", 9996: "10.0 µs", 150e3: "150 µs", 999.7e3: "1.00 ms"} {
		if got := duration(ns); got != want {
			t.Errorf("%v ns: got %q, want %q", ns, got, want)
		}
	}
}

func TestBarsAreToScale(t *testing.T) {
	var svg struct {
		Rects []struct {
			Class string `xml:"class,attr"`
			Width int    `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(chart(parse(t, sample))), &svg); err != nil {
		t.Fatal(err)
	}
	widths := map[string]int{}
	for _, r := range svg.Rects {
		widths[r.Class] = r.Width
	}
	// The axis spans three doublings: 4 is two of them ahead, and 0.5 one behind.
	const span = panelWidth - labelWidth
	if widths["go"] != (2*span+1)/3 || widths["behind"] != (span+1)/3 {
		t.Errorf("the widths are %v on an axis of %d", widths, span)
	}
}
