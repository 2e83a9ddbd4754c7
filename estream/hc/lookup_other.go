//go:build !amd64 || purego

package hc

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func h(words *batch, n int, table []uint32) { hGeneric(words, n, table, boxShift(table)) }

func pick(_ ct.NoDump, table *table256, i, j, k uint32) (a, b, c uint32) {
	return pickGeneric(ct.NoDump{}, table, i, j, k)
}
