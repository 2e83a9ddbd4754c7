// Package importer gains by directives that are two imports away.
package importer

import (
	"example.com/t/excuses/dep"
	"example.com/t/excuses/middle"
)

func Use(k *dep.Key, guess string, plugin func([]byte) byte) bool {
	dep.Half(k[0])
	b := middle.Lookup(k[0])
	_ = middle.Table[b] // want `\[index\]`
	middle.Both(k[0])   // want `\[call\]`
	middle.Both(k[0])   //ct:ignore call accepted at the call
	b = middle.Hand(plugin, k[:])
	_ = middle.Table[b] // want `\[index\]`
	middle.Equal(k[:], nil)
	text := middle.Export(k[:])
	return text == guess // want `\[compare\]`
}
