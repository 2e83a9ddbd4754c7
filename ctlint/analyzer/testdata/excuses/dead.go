package excuses

const wide = false

func verdict(k byte) bool {
	return k == 0 //ct:declassify the verdict
}

// What is compiled out is not judged, and its directives are not stale.
//
//ct:secret k
func compiledOut(k byte) {
	if wide && k > 0 {
		_ = Table[k]
		_ = Table[k] //ct:ignore index only wide builds have it
		verdict(k)
	} else {
		_ = Table[k] // want `\[index\]`
	}
	if !wide {
		return
	}
	_ = k / 3
}
