package driver

import (
	"path/filepath"
	"strings"
	"testing"
)

// What is accepted or assumed passes the check of the compiled code, and is in the report.
func TestExcuses(t *testing.T) {
	m := newModule(t, map[string]string{
		"lib/lib.go": `package lib

type Key [4]byte

func Div(a, b byte) byte { return a / b }
func Mod(a, b byte) byte { return a % b }
`,
		"p/p.go": `package p

import "example.com/m/lib"

//ct:assume example.com/m/lib.Key secret
//ct:assume example.com/m/lib.Div constant this processor divides in fixed time

func F(k, other *lib.Key, n byte, table []byte) byte {
	if *k == *other { //ct:ignore compare keys never repeat
		return 0
	}
	//ct:ignore index the table is small
	b := table[k[0]]
	b ^= lib.Div(k[1], n)
	return b ^ lib.Mod(k[2], n) //ct:ignore call it is called once
}
`,
		"boxed/boxed.go": `package boxed

//ct:secret k
func F(k, n byte) any {
	return k / n //ct:ignore arith only the division is accepted
}
`}).with("GOOS=linux", "GOARCH=amd64")
	m.standalone("-compiled", "./...").finds("boxed/boxed.go:5 compiled")

	o := m.standalone("-report", "./p")
	for _, want := range []string{
		"Accepted findings (3)\n\tp/p.go:9:20: compare: keys never repeat\n",
		"secret (1)\n\tp/p.go:5:1: example.com/m/lib.Key\n",
		"constant time (1)\n\tp/p.go:6:1: example.com/m/lib.Div: this processor divides in fixed time\n",
	} {
		if !strings.Contains(filepath.ToSlash(o.stdout), want) {
			t.Errorf("no %q in\n%s", want, o.stdout)
		}
	}
}
