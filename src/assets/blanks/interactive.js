// {{title}}
// {{url}}

// One line at a time: reading all the input would wait for ever.
const reader = require("readline").createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
const nextLine = async () => (await lines.next()).value;

async function main() {
  // console.log("?", 1);
  // const reply = Number(await nextLine());
}

main().finally(() => process.stdin.destroy());
