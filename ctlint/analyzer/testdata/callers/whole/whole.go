// Package whole tests values that hold a marked secret somewhere inside.
package whole

import (
	"fmt"
	"io"
	"slices"
)

type account struct {
	name string
	pin  [4]byte //ct:secret
}

type Bank struct {
	Next     *Bank
	Branches map[string][]*struct{ accounts map[int]*account }
	Cities   []*string
}

func Deep(b *Bank) {
	fmt.Println(b.Cities, len(b.Branches))
	fmt.Println(b.Branches[""][0].accounts[0].name)
	fmt.Println(b.Branches[""]) // want `\[call\]`
	fmt.Println(b.Next)         // want `\[call\]`
}

func Received(c chan account) bool {
	return <-c == account{} // want `\[compare\]`
}

func Results(one func() account, all func() []account) {
	fmt.Println(one().name)
	fmt.Println(one())                // want `\[call\]`
	slices.Contains(all(), account{}) // want `\[call\]`
}

func Published(a account) {
	shown := a //ct:declassify a sample account
	fmt.Println(shown)
}

//ct:secret key, check
func Generate(r io.Reader, table *[256]byte) (key [4]byte, check byte, n int) {
	n, _ = r.Read(key[:])
	check = byte(n)
	_ = table[n]
	_ = table[key[0]] // want `\[index\]`
	_ = table[check]  // want `\[index\]`
	return
}

func parts() (n, a, b byte) { return }

//ct:secret a, b
func Together(table *[256]byte) (n, a, b byte) {
	n, a, b = parts()
	_ = table[n]
	_ = table[a] // want `\[index\]`
	_ = table[b] // want `\[index\]`
	return
}
