// Tells the harness which database this Jest project runs on.
process.env.TEST_DATABASE = globalThis.TEST_DATABASE;
