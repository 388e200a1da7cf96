"""The battle report on the History page, with its download."""

from functools import partial

import streamlit as st

from companion.explain.report.battle import Report
from companion.locale import Translator
from companion.service.html.report import outcome_html, report_html
from printables.drawing.papers import usual_paper


def _pdf(report: Report, date: str, tr: Translator, paper: str) -> bytes:
    from companion.printing.report import report_pdf

    return report_pdf(report, date, tr, paper)


def show_report(report: Report, table_id: str, date: str, tr: Translator) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(outcome_html(report))
        st.download_button(
            tr("Download the battle report (PDF)"),
            partial(_pdf, report, date, tr, usual_paper(st.context.locale)),
            f"battle-report-{table_id}.pdf",
            "application/pdf",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
    st.html(report_html(report, tr))
