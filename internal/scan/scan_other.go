//go:build !(amd64 || arm64) || purego

package scan

import "github.com/ctcrypto/ctcrypto/internal/ct"

func selectWords(_ ct.NoDump, out, table []uint64, digit uint64) { selectGeneric(ct.NoDump{}, out, table, digit) }
