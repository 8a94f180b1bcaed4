import { render } from "preact";
import { App } from "./App";
import "./style/page.css";
import "./style/board.css";

render(<App />, document.getElementById("page")!);
