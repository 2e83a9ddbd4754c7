package marks

//ct:appends out // want `needs a parameter and a first result of type`
func appendsToNothing(dst []byte) []byte { return dst }

//ct:appends dst // want `needs a parameter and a first result of type`
func returnsNothing(dst []byte) {}

//ct:secret pad
//ct:appends dst
func appendPad(dst, pad []byte) []byte { return append(dst, pad...) }

// Without a declassification, what is appended stays secret.
func readsAppended(dst, pad []byte, table *[256]byte) byte {
	appendPad(dst[:0], pad)
	return table[dst[0]] // want `\[index\]`
}
