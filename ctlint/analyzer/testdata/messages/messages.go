// Package messages holds findings to their number, their names and their cures.
package messages

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/big"
	"strings"

	seal "example.com/t/messages/v4"
)

//ct:secret k
func Named(b *seal.Box, k byte) {
	b.Open(k) // want `passed to \(\*seal\.Box\)\.Open, which leaks it; pass it public data only, or cure`
}

//ct:secret k
func Cures(k []byte, s string) {
	fmt.Println(k)                  // want `; leave the secret out of the text$`
	bytes.Equal(k, []byte(s))       // want `; use subtle.ConstantTimeCompare$`
	strings.HasPrefix(s, string(k)) // want `; slice at a public length`
	hex.EncodeToString(k)           // want `; keep it as raw bytes`
	new(big.Int).SetBytes(k)        // want `; use fixed-width`
}

//ct:secret k
func OneFault(k, s string, ok bool) int {
	if k == s { // want `\[compare\]`
		return 1
	}
	if !ok || k != "guest" { // want `\[compare\]`
		return 2
	}
	if k == s && ok { // want `\[compare\]`
		return 3
	}
	if !bytes.Equal([]byte(k), []byte(s)) { // want `\[call\]`
		return 4
	}
	if strings.Compare(k, s) < 0 { // want `\[call\]`
		return 5
	}
	same := k == s // want `\[compare\]`
	if same {
		return 6
	}
	switch k { // want `\[compare\]`
	case "a", s:
		return 7
	}
	return 0
}

//ct:secret k
func TwoFaults(k, s string) int {
	if k == s || k[0] == 0 { // want `\[compare\]` `\[branch\]`
		return 1
	}
	if k[0] == 0 && k == s { // want `\[compare\]` `\[branch\]`
		return 2
	}
	if _ = k == s; k[0] == 0 { // want `\[compare\]` `\[branch\]`
		return 3
	}
	return 0
}
