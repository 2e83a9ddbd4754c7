//go:build !(amd64 || arm64) || purego

package scan

import "github.com/ctcrypto/ctcrypto/internal/ct"

func (s Scanner) selectWords(out, table []uint64, digit uint64) {
	selectReference(ct.NoDump{}, out, table, digit)
}
