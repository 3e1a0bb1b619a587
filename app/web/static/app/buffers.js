const nowhere = new MessageChannel().port1;
nowhere.close();

/** What `use(bytes, shape)` returns for the memory of a NumPy array. The bytes are good only until then. */
export function withBytes(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(buffer.data, buffer.shape);
  } finally {
    buffer.release();
  }
}

/** Give a typed array's memory back now. The garbage collector would let several photos pile up first. */
export const free = ({ buffer }) => nowhere.postMessage(null, [buffer]);
